<!-- The selection's own buttons, which stand beside it. -->
<script lang="ts">
  import { Magnet, SlidersHorizontal } from '@lucide/svelte';
  import { titled } from '../parameters';
  import { scene } from '../state/scene.svelte';
  import { workspace } from '../state/workspace.svelte';
  import { isMovable, offered } from './actions';

  const corners = $derived.by(() => {
    const { outlines = [], gizmo } = scene.overlay ?? {};
    return [...outlines.flat(), ...(gizmo?.rings.flat() ?? [])];
  });
  const middle = $derived(scene.overlay?.gizmo?.centre[0] ?? 0.5);
  const top = $derived(corners.reduce((least, [, y]) => Math.min(least, y), corners.length > 0 ? 1 : 0));
  const room = $derived(workspace.isDrawerOpen ? 284 : 8);
  let width = $state(0);
  let height = $state(0);
</script>

<div
  class={['card', { crowded: workspace.isDrawerOpen }]}
  role="toolbar"
  aria-label="Selection"
  bind:clientWidth={width}
  bind:clientHeight={height}
  style:max-width="calc(100% - {room + 8}px)"
  style:left="clamp(8px, {middle * 100}% - {width / 2}px, 100% - {width + room}px)"
  style:top="clamp(8px, {top * 100}% - {height + 22}px, 100% - {height + 10}px)"
>
  {#each offered() as { label, short, Icon, hint, chord, run, isOn } (label)}
    <button
      class="button quiet stacked"
      aria-label={label}
      aria-pressed={isOn?.()}
      data-hint="{label}{chord ? ` (${chord.split(' ').map(titled).join(' ')})` : ''}. {hint}"
      onclick={run}
    >
      <Icon />{short ?? label}
    </button>
  {/each}
  {#if scene.selected.every(isMovable)}
    <button
      class="button quiet stacked"
      aria-pressed={workspace.snaps}
      data-hint="Drags go by round steps; holding Ctrl does the same."
      onclick={() => (workspace.snaps = !workspace.snaps)}
    >
      <Magnet />Snap
    </button>
  {/if}
  <button
    class="button quiet stacked"
    aria-expanded={workspace.isDrawerOpen}
    data-hint="Type its name, place and size, and set its material."
    onclick={() => (workspace.isDrawerOpen = !workspace.isDrawerOpen)}
  >
    <SlidersHorizontal />Attributes
  </button>
</div>

<style>
  div {
    position: absolute;
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    width: max-content;
    padding: 3px;
    border-radius: 11px;
  }

  @media (width < 720px) {
    .crowded {
      display: none;
    }
  }
</style>
