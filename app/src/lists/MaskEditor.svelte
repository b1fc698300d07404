<!--
  The control for a field that holds a mask: it chooses one, and opens it for editing.

  A mask may refer to others. Editing one of those replaces the panel, with a way back, so that panels never nest.
-->
<script lang="ts">
  import { ChevronLeft } from '@lucide/svelte';
  import { tick } from 'svelte';
  import type { Field } from '../controls/field';
  import { maskById } from '../state/lists';
  import { workspace } from '../state/workspace.svelte';
  import MaskChooser from './MaskChooser.svelte';
  import MaskPanel from './MaskPanel.svelte';

  const { field }: { field: Field } = $props();
  let isOpen = $state(false);
  const own = $derived(field.value);
  /** The field's mask, and those that were opened from it in turn. It starts afresh when the field gets another. */
  let trail = $derived([own]);
  // Undo may take any of them away.
  const masks = $derived(isOpen ? trail.flatMap((id) => maskById(id) ?? []) : []);
  const mask = $derived(masks.at(-1));
  const previous = $derived(masks.at(-2));

  function descend(id: number) {
    trail = [...masks.map((each) => each.id), id];
  }

  /** A new painted mask is empty, so the brush is made ready. */
  async function begin(id: number) {
    isOpen = true;
    if (id !== own) descend(id);
    // The last mask's controls put their own brush down as they go.
    await tick();
    if (maskById(id)?.kind === 'painted') workspace.pickBrush('paint', id);
  }

  const reveal = (panel: Element) => panel.scrollIntoView({ block: 'nearest' });
</script>

<MaskChooser {field} isEditing={mask !== undefined} onedit={() => (isOpen = !mask)} onadded={begin} />
{#if mask}
  <div class="panel controls" role="group" aria-label="Mask {mask.name}" {@attach reveal}>
    {#if previous}
      <button
        class="back caption"
        data-hint="Go back to the mask that uses this one."
        onclick={() => (trail = masks.slice(0, -1).map(({ id }) => id))}
      >
        <ChevronLeft /><span class="clipped">Back to {previous.name}</span>
      </button>
    {/if}
    <MaskPanel {mask} onedit={descend} onadded={begin} />
  </div>
{/if}

<style>
  .panel {
    margin: 3px -6px;
    padding: 8px 8px 6px;
    border-radius: 10px;
    background: var(--stone);
    box-shadow: var(--hollow);
    scroll-margin: 36px 0 4px;
  }

  .back {
    display: flex;
    align-items: center;
    min-height: 24px;
    margin: -4px 0 2px -4px;
    color: var(--accent);
    font-weight: 550;
  }
</style>
