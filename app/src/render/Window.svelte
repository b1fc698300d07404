<!-- The traced picture, as it resolves. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import Control from '../controls/Control.svelte';
  import { dragged, type DragStep } from '../controls/drag';
  import type { Region } from '../engine/exposure';
  import { saveRender } from '../io/files';
  import { clamp } from '../parameters';
  import Notices from '../picture/Notices.svelte';
  import { KEEPS, SAMPLES, SIDES, render } from './render.svelte';

  let dialog: HTMLDialogElement;
  let canvas: HTMLCanvasElement;
  let corners = $state<[number, number][]>([]);
  const region = $derived.by((): Region => {
    const [[left, top] = [0, 0], [right, bottom] = [left, top]] = corners;
    return [Math.min(left, right), Math.min(top, bottom), Math.abs(right - left), Math.abs(bottom - top)];
  });
  const isUnderWay = $derived(!['stopped', 'done'].includes(render.stage));
  const percent = $derived(`${Math.floor(render.progress * 100)}%`);
  const left = $derived(
    render.secondsLeft > 90
      ? `${Math.round(render.secondsLeft / 60)} min`
      : `${Math.ceil(render.secondsLeft)} s`,
  );
  const status = $derived(
    {
      preparing: 'Setting up…',
      tracing: render.progress > 0 ? `${percent}, about ${left} left` : 'Tracing…',
      paused: `Paused at ${percent}`,
      stopped: `Stopped at ${percent}`,
      done: 'Finished',
    }[render.stage],
  );

  function outline({ place: [x, y] }: DragStep) {
    const corner: [number, number] = [clamp(x), clamp(y)];
    corners = [corners[0] ?? corner, corner];
  }

  function traceRegion() {
    if (region[2] > 0.01 && region[3] > 0.01) void render.start(canvas, region);
    corners = [];
  }

  onMount(() => {
    dialog.showModal();
    void render.start(canvas);
  });
</script>

{#snippet choice(label: string, name: 'side' | 'samples' | 'guides', options: Record<string, number>)}
  <label>
    {label}
    <select class="key small" bind:value={render[name]}>
      {#each Object.entries(options) as [title, value] (title)}<option {value}>{title}</option>{/each}
    </select>
  </label>
{/snippet}

<dialog aria-label="Render" bind:this={dialog} onclose={() => render.close()}>
  <aside>
    <h2>Render</h2>
    <div>
      <progress aria-label="Traced so far" value={render.progress}></progress>
      <p class="caption"><span>{status}</span><span>{render.size.join(' × ')}</span></p>
    </div>
    <div class="keys">
      {#if isUnderWay}
        <button class="key" disabled={render.stage === 'preparing'} onclick={() => render.pause()}>
          {render.stage === 'paused' ? 'Resume' : 'Pause'}
        </button>
        <button class="key" onclick={() => render.stop()}>Stop</button>
      {/if}
      {#each render.extensions as extension (extension)}
        <button class="key strong" onclick={() => saveRender(extension)}>
          Save {extension.toUpperCase()}
        </button>
      {/each}
    </div>
    <label>Keep the scene in a PNG<input type="checkbox" bind:checked={render.withScene} /></label>
    <label>
      Also imported files and hidden objects
      <input type="checkbox" disabled={!render.withScene} bind:checked={render.withFiles} />
    </label>
    <h3>Next time</h3>
    {@render choice('Size', 'side', SIDES)}
    {@render choice('Quality', 'samples', SAMPLES)}
    {@render choice('Files', 'guides', KEEPS)}
    <label>Denoise<input type="checkbox" bind:checked={render.isDenoised} /></label>
    <label>360° panorama<input type="checkbox" bind:checked={render.isPanorama} /></label>
    <Control path="camera.blur" label="Depth of field" />
    <Control path="camera.focus" />
    <button class="key" onclick={() => render.start(canvas)}>Render again</button>
    <button class="key" onclick={() => render.start(canvas, [0.35, 0.35, 0.3, 0.3])}>Only the middle</button>
    <p class="caption">Drag a box on the picture to trace only that.</p>
    <button class="key back" onclick={() => dialog.close()}>Back to the studio</button>
  </aside>
  <div class="easel">
    <div
      class="frame"
      style:--aspect={render.size[0] / render.size[1]}
      {@attach dragged(outline, traceRegion)}
    >
      <canvas aria-label="The traced picture" bind:this={canvas}></canvas>
      {#if corners.length > 0}
        <span
          style:left="{region[0] * 100}%"
          style:top="{region[1] * 100}%"
          style:width="{region[2] * 100}%"
          style:height="{region[3] * 100}%"
        ></span>
      {/if}
    </div>
    <Notices />
  </div>
</dialog>

<style>
  dialog {
    display: grid;
    grid-template-columns: 232px minmax(0, 1fr);
    width: 100vw;
    max-width: none;
    height: 100dvh;
    max-height: none;
    padding: 0;
    border: 0;
    background: var(--stone);
    color: inherit;
  }

  aside {
    display: flex;
    flex-direction: column;
    gap: 8px;
    padding: 12px 14px;
    overflow-y: auto;
  }

  h2 {
    font-size: 20px;
  }

  h3 {
    margin-top: 8px;
    font-size: 15px;
  }

  .keys {
    align-content: start;
    min-height: 65px;
  }

  label,
  p {
    display: flex;
    align-items: center;
    justify-content: space-between;
    min-height: 24px;
    font-size: var(--small);
  }

  label {
    font-weight: 550;
  }

  select {
    border: 0;
  }

  progress {
    width: 100%;
  }

  .back {
    margin-top: auto;
  }

  .easel {
    position: relative;
    display: grid;
    place-items: center;
    background: var(--night);
    container-type: size;
  }

  .frame {
    position: relative;
    width: min(100cqw, 100cqh * var(--aspect));
    aspect-ratio: var(--aspect);
    cursor: crosshair;
  }

  canvas,
  .frame span {
    position: absolute;
    width: 100%;
    height: 100%;
  }

  .frame span {
    border: 1.5px solid var(--sunlight);
  }
</style>
