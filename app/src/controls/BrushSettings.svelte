<!-- How far and how hard every brush works. -->
<script lang="ts">
  import { clamp, typedPercentage, withUnit, type Scale } from '../parameters';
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

  async function typeRadius(text: string) {
    const metres = await scene.engine.query<number>({ type: 'quantity', text, unit: 'm' });
    if (metres !== null && metres === clamp(metres, 0.01, side)) setRadius(metres);
    else
      toasts.show(
        'error',
        `Radius cannot be “${text}”. Type a length from 0.01 m to ${withUnit(radius, side)}.`,
      );
  }

  async function typeStrength(text: string) {
    const share = await scene.engine.query<number>({
      type: 'quantity',
      text: typedPercentage(text),
      unit: '',
    });
    if (share !== null && share === clamp(share)) setStrength(share);
    else toasts.show('error', `Strength cannot be “${text}”. Type a number from 0% to 100%.`);
  }
</script>

<Slider
  label={namesBrush ? 'Brush radius' : 'Radius'}
  hint="How far the brush reaches."
  scale={radius}
  value={workspace.brushRadius}
  shown={withUnit(radius, workspace.brushRadius)}
  onslide={setRadius}
  ontyped={typeRadius}
  onreset={() => (workspace.brushSize = 0.05)}
/>
<Slider
  label={namesBrush ? 'Brush strength' : 'Strength'}
  hint="How hard the brush presses."
  scale={STRENGTH}
  value={workspace.brushStrength}
  shown="{Math.round(workspace.brushStrength * 100)}%"
  onslide={setStrength}
  ontyped={typeStrength}
  onreset={() => setStrength(0.5)}
/>
