<!-- Picks the brush that a drag on the picture paints with. -->
<script lang="ts">
  import { Blend, Minus, MountainSnow, Shovel, TriangleRight } from '@lucide/svelte';
  import type { Brush } from '../generated/api';
  import { clamp, titled, withUnit, type Scale } from '../parameters';
  import { scene } from '../state/scene.svelte';
  import { BRUSH_SIZES, workspace } from '../state/workspace.svelte';
  import Slider from './Slider.svelte';

  const BRUSHES: [Brush, typeof Minus, string][] = [
    ['raise', TriangleRight, 'Drag on the picture to heap up land.'],
    ['carve', Shovel, 'Drag on the picture to dig.'],
    ['soften', Blend, 'Drag on the picture to smooth crags and gullies away.'],
    ['sharpen', MountainSnow, 'Drag on the picture to bring crags and gullies out.'],
    ['flatten', Minus, 'Drag on the picture to level the ground to where you began.'],
  ];
  const STRENGTH: Scale = { kind: 'number', slider: [0, 1], logarithmic: false, unit: '' };

  const side = $derived(scene.number('terrain.size'));
  const radius: Scale = $derived({
    kind: 'number',
    slider: [BRUSH_SIZES[0] * side, BRUSH_SIZES[1] * side],
    logarithmic: true,
    unit: 'm',
  });

  function setRadius(metres: number) {
    if (Number.isFinite(metres)) workspace.brushSize = clamp(metres / side, ...BRUSH_SIZES);
  }

  function setStrength(strength: number) {
    if (Number.isFinite(strength)) workspace.brushStrength = clamp(strength);
  }
</script>

<div class="brushes" role="group" aria-label="Brushes">
  {#each BRUSHES as [brush, Icon, hint] (brush)}
    <button
      class="tile"
      aria-pressed={workspace.brush === brush}
      data-hint={hint}
      onclick={() => (workspace.brush = workspace.brush === brush ? undefined : brush)}
    >
      <span class="pebble"><Icon /></span>
      {titled(brush)}
    </button>
  {/each}
</div>
<Slider
  label="Radius"
  hint="How far the brush reaches."
  scale={radius}
  value={workspace.brushRadius}
  shown={withUnit(radius, workspace.brushRadius)}
  onslide={setRadius}
  ontyped={(text) => setRadius(parseFloat(text))}
  onreset={() => (workspace.brushSize = 0.05)}
/>
<Slider
  label="Strength"
  hint="How hard the brush presses."
  scale={STRENGTH}
  value={workspace.brushStrength}
  onslide={setStrength}
  ontyped={(text) => setStrength(parseFloat(text))}
  onreset={() => setStrength(0.5)}
/>
<button
  class="key small"
  disabled={!scene.state?.strokes}
  data-hint="Take every stroke off the land."
  onclick={() => scene.run('brush clear')}
>
  Clear strokes
</button>

<style>
  .brushes {
    display: flex;
  }

  .tile {
    width: 54px;
  }
</style>
