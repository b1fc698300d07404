<!-- The sky seen from above, with a sun to drag. Its rim is a little below the horizon. -->
<script lang="ts">
  import { clamp } from '../parameters';
  import { scene } from '../state/scene.svelte';
  import { arrowOf, dragged, type DragStep } from './drag';

  const { size }: { size: number } = $props();
  const RIM = -12;
  const RADIANS = Math.PI / 180;

  const elevation = $derived(scene.number('sky.sun_elevation'));
  const azimuth = $derived(scene.number('sky.sun_azimuth'));
  // Up on the dome is the way that the camera looks.
  const heading = $derived(scene.number('camera.heading'));
  const out = $derived(clamp((90 - elevation) / (90 - RIM)) * 50);
  const left = $derived(50 + out * Math.sin((azimuth - heading) * RADIANS));
  const top = $derived(50 - out * Math.cos((azimuth - heading) * RADIANS));

  function place(bearing: number, height: number) {
    const values = {
      sun_azimuth: Math.round(bearing + 720) % 360,
      sun_elevation: Math.round(clamp(height, RIM, 90) * 2) / 2,
    };
    void scene.apply({ type: 'set', group: 'sky', values }, 'sun');
  }

  function follow({ place: [x, y] }: DragStep) {
    const bearing = Math.atan2(x - 0.5, 0.5 - y) / RADIANS + heading;
    place(bearing, 90 - Math.hypot(x - 0.5, y - 0.5) * 2 * (90 - RIM));
  }

  function nudge(event: KeyboardEvent) {
    const arrow = arrowOf(event);
    if (!arrow) return;
    event.preventDefault();
    place(azimuth + arrow[0] * 5, elevation - arrow[1] * 2);
  }
</script>

<button
  class="dome"
  aria-label="Sun dome"
  title="Drag the sun"
  data-hint="Drag the sun, or use the arrow keys. The middle is noon, the rim is night, and up is straight ahead."
  style:width="{size}px"
  style:--sun="{left}% {top}%"
  style:--daylight={clamp((elevation + 10) / 30, 0.25)}
  onkeydown={nudge}
  onkeyup={() => scene.endGesture()}
  {@attach dragged(follow, () => scene.endGesture())}
>
  <span class="sun" style:left="{left}%" style:top="{top}%"></span>
</button>

<style>
  .dome {
    position: relative;
    flex: none;
    aspect-ratio: 1;
    border-radius: 50%;
    background:
      linear-gradient(rgb(8 14 40 / calc(1 - var(--daylight))) 0 0),
      radial-gradient(circle at var(--sun), var(--dome));
    box-shadow: var(--orb);
    cursor: grab;
  }

  .sun {
    position: absolute;
    width: 13px;
    height: 13px;
    border-radius: 50%;
    background: var(--on-scrim);
    box-shadow: 0 0 8px 3px var(--sunlight);
    translate: -50% -50%;
  }
</style>
