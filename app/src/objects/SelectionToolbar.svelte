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
  let width = $state(0);
</script>

<div
  class="card"
  role="toolbar"
  aria-label="Selection"
  bind:clientWidth={width}
  style:left="clamp(8px, {middle * 100}% - {width / 2}px, 100% - {width +
    (workspace.isDrawerOpen ? 284 : 8)}px)"
  style:top="clamp(8px, {top * 100}% - 58px, 100% - 46px)"
>
  {#each offered() as { label, Icon, hint, chord, run, isOn } (label)}
    <button
      class="button round quiet"
      aria-label={label}
      aria-pressed={isOn?.()}
      data-hint="{label}{chord ? ` (${titled(chord)})` : ''}. {hint}"
      onclick={run}
    >
      <Icon />
    </button>
  {/each}
  {#if scene.selected.every(isMovable)}
    <button
      class="button round quiet"
      aria-label="Snap"
      aria-pressed={workspace.snaps}
      data-hint="Snap. Drags go by round steps; holding Ctrl does the same."
      onclick={() => (workspace.snaps = !workspace.snaps)}
    >
      <Magnet />
    </button>
  {/if}
  <button
    class="button round quiet"
    aria-label="Attributes"
    data-hint="Attributes. Type its name, place and size, and set its material."
    onclick={() => (workspace.isDrawerOpen = !workspace.isDrawerOpen)}
  >
    <SlidersHorizontal />
  </button>
</div>

<style>
  div {
    position: absolute;
    display: flex;
    padding: 3px;
    border-radius: 18px;
  }
</style>
