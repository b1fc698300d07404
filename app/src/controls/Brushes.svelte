<!-- A Lab's brushes for one canvas, with their settings. -->
<script lang="ts">
  import type { Canvas } from '../generated/api';
  import type { Item } from '../state/lists';
  import { scene } from '../state/scene.svelte';
  import { workspace } from '../state/workspace.svelte';
  import BrushButtons from './BrushButtons.svelte';
  import BrushSettings from './BrushSettings.svelte';
  import ValleySwitch from './ValleySwitch.svelte';

  interface Props {
    only: Canvas;
    /** The sculpt stage, painted mask or material layer that takes the strokes. */
    item?: Item;
  }

  const { only, item }: Props = $props();
  const id = $derived(item?.id);
  const hasStrokes = $derived(
    item ? item.strokes > 0 : only === 'land' ? scene.state?.is_sculpted : scene.state?.is_sown,
  );

  // A brush must not go on painting into an item whose controls are gone.
  $effect(() => {
    const shown = id;
    return () => {
      if (shown !== undefined && workspace.brushItem === shown) workspace.pickBrush(undefined);
    };
  });

  function clear() {
    const object = only === 'plants' ? scene.owners('layer')[0] : scene.terrain;
    void scene.apply({ type: 'clear_strokes', object, only, item: id });
  }
</script>

<div>
  <BrushButtons canvases={[only]} item={id} />
  <button
    class="button small"
    disabled={!hasStrokes}
    data-hint="Take every stroke off {item?.name ?? `the ${only}`}."
    onclick={clear}
  >
    Clear strokes
  </button>
</div>
{#if !item || (workspace.brush && workspace.brushItem === id)}<BrushSettings
    namesBrush={item !== undefined}
  />{/if}
{#if !item && only === 'land'}<ValleySwitch />{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    align-items: center;
    margin-bottom: 4px;
  }

  button {
    margin-left: auto;
  }
</style>
