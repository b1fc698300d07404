<!-- How far and how hard every brush works. -->
<script lang="ts">
  import { clamp, withUnit, type Scale } from '../parameters';
  import { scene } from '../state/scene.svelte';
  import { toasts } from '../state/toasts.svelte';
  import { BRUSH_SIZES, workspace } from '../state/workspace.svelte';
  import Slider from './Slider.svelte';

  /** Among a stage's or a layer's own controls, the labels must say that these are the brush's. */
  const { namesBrush }: { namesBrush?: boolean } = $props();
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

<Slider
  label={namesBrush ? 'Brush radius' : 'Radius'}
  hint="How far the brush reaches."
  scale={radius}
  value={workspace.brushRadius}
  shown={withUnit(radius, workspace.brushRadius)}
  onslide={setRadius}
  ontyped={(text) => typed('Radius', text, 'm', [0.01, side])}
  onreset={() => (workspace.brushSize = 0.05)}
/>
<Slider
  label={namesBrush ? 'Brush strength' : 'Strength'}
  hint="How hard the brush presses."
  scale={STRENGTH}
  value={workspace.brushStrength}
  onslide={setStrength}
  ontyped={(text) => typed('Strength', text, '', [0, 1])}
  onreset={() => setStrength(0.5)}
/>
