<!-- A small traced picture, made whenever the scene has come to rest. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { scaled, type Display } from '../engine/display';
  import { RenderJob } from '../engine/render-job';
  import { scene } from '../state/scene.svelte';
  import { toasts } from '../state/toasts.svelte';
  import { workspace } from '../state/workspace.svelte';

  const PIXELS = 16_000;
  const REST_MS = 400;

  let canvas: HTMLCanvasElement;
  let isShowing = $state(false);
  /** Whether the picture on the canvas, or the one on its way there, is still of this scene. */
  let isCurrent = () => false;
  let isTracing = false;
  // A modest device traces only when it is asked to.
  const isOn = $derived(
    workspace.previews ?? (scene.progress.hasPicture && !scene.display?.graphics.isLowTier),
  );

  async function trace(display: Display) {
    const rest = display.resting();
    if (!rest) return;
    const size = scaled(rest.size, PIXELS * Math.min(devicePixelRatio, 2));
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    isCurrent = rest.isCurrent;
    const options = {
      size,
      samples: display.graphics.isLowTier ? 8 : 32,
      aovs: 0,
      is_denoised: true,
      is_panorama: false,
      beside: rest.size,
    };
    const job = await RenderJob.begin(rest.screen, display.graphics, options, canvas);
    try {
      while (isOn && isCurrent() && !job.isDone) {
        await job.step(isCurrent);
        isShowing = true;
      }
    } finally {
      job.free();
    }
  }

  onMount(() => {
    let wasResting = () => false;
    const timer = setInterval(async () => {
      const { display } = scene;
      const hasRested = wasResting();
      wasResting = display?.resting()?.isCurrent ?? (() => false);
      if (!display || !isOn || !hasRested || isTracing || isCurrent() || document.hidden) return;
      isTracing = true;
      await toasts.attempt('trace the preview', () => trace(display));
      isTracing = false;
    }, REST_MS);
    return () => {
      clearInterval(timer);
      isCurrent = () => false;
    };
  });
</script>

<button
  aria-label="Traced preview"
  aria-pressed={isOn}
  data-hint="A small picture of what Render will give. Click to turn it {isOn ? 'off' : 'on'}."
  onclick={() => {
    workspace.previews = !isOn;
    isCurrent = () => false;
  }}
>
  <canvas bind:this={canvas} hidden={!isOn || !isShowing}></canvas>
  {#if !isOn || !isShowing}<span>{isOn ? 'Tracing…' : 'Click for a traced preview'}</span>{/if}
</button>

<style>
  button {
    flex: none;
    width: 100%;
    height: var(--preview-height, 84px);
    overflow: hidden;
    border-radius: var(--radius);
    background: var(--stone-sunk);
    box-shadow: var(--hollow);
    color: var(--ink-soft);
    font-size: var(--small);
  }

  span {
    display: block;
    padding: 0 16px;
  }

  canvas:not([hidden]) {
    display: block;
    width: 100%;
    height: 100%;
    object-fit: cover;
  }
</style>
