<!-- One picture of an image mask or a material layer: choosing its file, and taking it away. -->
<script lang="ts">
  import { ImageUp, X } from '@lucide/svelte';
  import IconButton from '../controls/IconButton.svelte';
  import type { PictureRole } from '../generated/api';
  import { choosePicture } from '../io/open';
  import { addressOf, type Item } from '../state/lists';
  import { scene } from '../state/scene.svelte';

  interface Props {
    item: Item;
    role: PictureRole;
    label: string;
    hint: string;
  }

  const { item, role, label, hint }: Props = $props();
  const picture = $derived(item.pictures?.[role]);
</script>

<div class="setting" role="group" aria-label={label} data-hint={hint}>
  <span class="label">{label}</span>
  <button
    class="button small"
    onclick={() => choosePicture(`picture ${addressOf(item.id)} ${role === 'image' ? '' : role}`)}
  >
    <ImageUp /><span class="clipped">{picture?.name ?? 'Choose'}</span>
  </button>
  {#if picture}
    <IconButton
      Icon={X}
      label="Remove the picture"
      hint="Undo brings it back."
      onclick={() => scene.apply({ type: 'drop_picture', object: scene.terrain, item: item.id, role })}
    />
  {/if}
</div>

<style>
  .setting {
    gap: 2px;
  }

  .label {
    flex: 1 0 auto;
    padding-right: 6px;
  }
</style>
