<!-- Picks the brush that a drag on the picture paints with. -->
<script lang="ts">
  import { Blend, Minus, MountainSnow, Axe, Shovel, Sprout, TriangleRight } from '@lucide/svelte';
  import type { Brush, Canvas } from '../generated/api';
  import { clamp, titled, withUnit, type Scale } from '../parameters';
  import { scene } from '../state/scene.svelte';
  import { toasts } from '../state/toasts.svelte';
  import { BRUSH_SIZES, workspace } from '../state/workspace.svelte';
  import Slider from './Slider.svelte';

  const { only }: { only?: Canvas } = $props();
  const BRUSHES: Record<Canvas, [Brush, typeof Minus, string][]> = {
    land: [
      ['raise', TriangleRight, 'Drag on the picture to heap up land.'],
      ['carve', Shovel, 'Drag on the picture to dig.'],
      ['soften', Blend, 'Drag on the picture to smooth crags and gullies away.'],
      ['sharpen', MountainSnow, 'Drag on the picture to bring crags and gullies out.'],
      ['flatten', Minus, 'Drag on the picture to level the ground to where you began.'],
    ],
    plants: [
      ['sow', Sprout, 'Drag on the picture to make woods, or the selected layer, grow more thickly.'],
      ['thin', Axe, 'Drag on the picture to thin woods, or the selected layer, or to clear them.'],
    ],
  };
  const STRENGTH: Scale = { kind: 'number', slider: [0, 1], logarithmic: false, unit: '' };

  const side = $derived(scene.number('terrain.size'));
  const radius: Scale = $derived({
    kind: 'number',
    slider: [BRUSH_SIZES[0] * side, BRUSH_SIZES[1] * side],
    logarithmic: true,
    unit: 'm',
  });

  const setRadius = (metres: number) => void (workspace.brushSize = metres / side);
  const setStrength = (strength: number) => void (workspace.brushStrength = strength);

  async function typed(name: string, text: string, unit: string, limits: [number, number]) {
    const number = await scene.engine.query<number>({ type: 'quantity', text, unit });
    if (number !== null && number === clamp(number, ...limits)) (unit ? setRadius : setStrength)(number);
    else toasts.show('error', `${name} cannot be '${text}'; it takes ${limits.join(' to ')} ${unit}`.trim());
  }
</script>

<div class="brushes" role="group" aria-label="Brushes">
  {#each only ? BRUSHES[only] : Object.values(BRUSHES).flat() as [brush, Icon, hint] (brush)}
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
  ontyped={(text) => typed('Radius', text, 'm', [0.01, side])}
  onreset={() => (workspace.brushSize = 0.05)}
/>
<Slider
  label="Strength"
  hint="How hard the brush presses."
  scale={STRENGTH}
  value={workspace.brushStrength}
  onslide={setStrength}
  ontyped={(text) => typed('Strength', text, '', [0, 1])}
  onreset={() => setStrength(0.5)}
/>
{#if only}
  {const [owner] = $derived(scene.owners(only === 'land' ? 'terrain' : 'layer'))}
  <button
    class="button small"
    disabled={!(only === 'land' ? scene.state?.is_sculpted : scene.state?.is_sown)}
    data-hint="Take every stroke off the {only}."
    onclick={() => scene.run(`brush ${owner ? `#${owner}` : ''} clear ${only}`)}
  >
    Clear strokes
  </button>
{/if}

<style>
  .brushes {
    display: flex;
  }

  .tile {
    width: 54px;
  }
</style>
