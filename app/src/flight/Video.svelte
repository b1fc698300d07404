<!-- Makes a video of the flight. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import Control from '../controls/Control.svelte';
  import type { Size } from '../engine/display';
  import { messageOf } from '../errors';
  import { download } from '../io/download';
  import { asDuration, withUnit } from '../parameters';
  import { scene } from '../state/scene.svelte';
  import type { Container } from './lazy-video';

  const { onclose }: { onclose: () => void } = $props();
  const HEIGHTS = [180, 360, 720, 1080, 2160];
  const RATES = [24, 25, 30, 60];
  const QUALITIES = { 'As in the studio': 0, 'Rendered, draft': 8, 'Rendered, good': 64 };

  let dialog: HTMLDialogElement;
  let canvas: HTMLCanvasElement;
  let height = $state(720);
  let fps = $state(30);
  let samples = $state(0);
  let container = $state<Container>('webm');
  let hasMp4 = $state(false);
  let done = $state<number>();
  let secondsLeft = $state(0);
  let fault = $state('');
  let isWanted = true;
  const size = $derived<Size>([(height * 16) / 9, height]);
  const frames = $derived(Math.max(1, Math.round(scene.number('flight.seconds') * fps)));
  const length = $derived(withUnit({ unit: 's' }, frames / fps));

  onMount(() => {
    dialog.showModal();
    return () => (isWanted = false);
  });
  $effect(() => {
    const asked = size;
    void import('./lazy-video').then(
      async ({ codecFor }) => (hasMp4 = (await codecFor('mp4', asked)) !== null),
      () => {},
    );
  });

  async function record(event: SubmitEvent) {
    event.preventDefault();
    const { display } = scene;
    const began = performance.now();
    const options = { container, size, frames, fps, samples };
    done = 0;
    fault = '';
    const goesOn = (count: number) => {
      done = count;
      secondsLeft = (((performance.now() - began) / 1000) * (options.frames - count)) / (count || 1);
      return isWanted;
    };
    try {
      const { encodeVideo } = await import('./lazy-video');
      // No line, from the console or a socket, may change the scene between two frames.
      const video = await display?.borrow((screen) =>
        scene.engine.enqueue(() => encodeVideo(screen, display.graphics, options, canvas, goesOn)),
      );
      if (video)
        await download('the video', `.${options.container}`, async () => video).then(() => dialog.close());
    } catch (error) {
      fault = `Could not make the video: ${messageOf(error)}`;
    }
    done = undefined;
  }
</script>

<dialog class="card asking" aria-label="Video" bind:this={dialog} {onclose}>
  <h2>Video</h2>
  <!-- Outside the form, or Enter in its field would start the filming. -->
  {#if done === undefined}<Control path="flight.seconds" label="Length" />{/if}
  <form onsubmit={record}>
    <canvas aria-label="The newest frame" hidden={done === undefined} bind:this={canvas}></canvas>
    {#if done === undefined}
      <label class="setting">
        Size<select class="button small" bind:value={height}>
          {#each HEIGHTS as each (each)}<option value={each}>{(each * 16) / 9} × {each}</option>{/each}
        </select>
      </label>
      <label class="setting">
        Frames a second<select class="button small" bind:value={fps}>
          {#each RATES as each (each)}<option value={each}>{each}</option>{/each}
        </select>
      </label>
      <label class="setting">
        Quality<select class="button small" bind:value={samples}>
          {#each Object.entries(QUALITIES) as [title, value] (title)}<option {value}>{title}</option>{/each}
        </select>
      </label>
      <label class="setting">
        Format<select class="button small" bind:value={container}>
          <option value="webm">WebM</option>
          <option value="mp4" disabled={!hasMp4}>MP4{hasMp4 ? '' : ' (not in this browser)'}</option>
        </select>
      </label>
      <p class="caption">{length} of video, in {frames} frames.</p>
    {:else}
      <progress aria-label="Frames so far" max={frames} value={done}></progress>
      <p class="caption">
        Frame {done} of {frames}, about {asDuration(secondsLeft)} left
      </p>
    {/if}
    {#if fault}<p role="alert">{fault}</p>{/if}
    <div class="buttons">
      {#if done === undefined}<button class="button strong">Make the video</button>{/if}
      <button class="button" type="button" onclick={() => dialog.close()}>Cancel</button>
    </div>
  </form>
</dialog>

<style>
  h2 {
    margin-bottom: 12px;
  }

  form {
    gap: 8px;
    margin-top: 8px;
  }

  canvas,
  progress {
    width: 100%;
    border-radius: var(--radius);
  }
</style>
