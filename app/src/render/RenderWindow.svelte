<!-- The traced picture, as it resolves. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import Control from '../controls/Control.svelte';
  import { dragged, type DragStep } from '../controls/drag';
  import type { Region } from '../engine/render-job';
  import ConfirmDialog from '../controls/ConfirmDialog.svelte';
  import { saveRender } from '../io/save';
  import { asDuration, clamp } from '../parameters';
  import Notices from '../picture/Notices.svelte';
  import { FILE_KINDS, SAMPLES, SIDES, render } from './render.svelte';

  /** A trace that took no longer is replaced without a question. */
  const QUICK_SECONDS = 5;

  const { onclose }: { onclose: () => void } = $props();
  let dialog: HTMLDialogElement;
  let canvas: HTMLCanvasElement;
  let corners = $state<[number, number][]>([]);
  const region = $derived.by((): Region => {
    const [[left, top] = [0, 0], [right, bottom] = [left, top]] = corners;
    return [Math.min(left, right), Math.min(top, bottom), Math.abs(right - left), Math.abs(bottom - top)];
  });
  /** What the user has asked for that would lose the picture. */
  let asking = $state<'leave' | 'replace'>();
  const hasPicture = $derived(render.extensions.length > 0 && !render.isUnderWay);
  const percent = $derived(`${Math.floor(render.progress * 100)}%`);
  const statusText = $derived(
    {
      choosing: 'Not traced yet',
      preparing: 'Setting up…',
      tracing: render.progress > 0 ? `${percent}, about ${asDuration(render.secondsLeft)} left` : 'Tracing…',
      paused: `Paused at ${percent}`,
      stopping: 'Stopping…',
      stopped: `Stopped at ${percent}`,
      done: 'Finished',
    }[render.status],
  );
  const estimate = $derived.by(() => {
    const { size, samples } = render.options;
    const speed = render.pathsPerSecond;
    return speed ? `Takes about ${asDuration((size[0] * size[1] * samples) / speed)}` : 'Timing this device…';
  });

  function leave() {
    if (render.unsavedSeconds > 0 || ['tracing', 'paused'].includes(render.status)) asking = 'leave';
    else onclose();
  }

  function start() {
    if (render.unsavedSeconds > QUICK_SECONDS) asking = 'replace';
    else render.start(canvas);
  }

  function answer(agrees: boolean) {
    const asked = asking;
    asking = undefined;
    if (agrees && asked === 'leave') onclose();
    if (agrees && asked === 'replace') render.start(canvas);
  }

  /** A browser closes a dialog on a second Escape even if `cancel` is refused, so the key itself is caught. */
  function escape(event: KeyboardEvent) {
    if (event.key !== 'Escape' || asking) return;
    event.preventDefault();
    leave();
  }

  function outline({ place: [x, y] }: DragStep) {
    const corner: [number, number] = [clamp(x), clamp(y)];
    if (hasPicture) corners = [corners[0] ?? corner, corner];
  }

  function traceRegion() {
    if (region[2] > 0.01 && region[3] > 0.01) render.startRegion(canvas, region);
    corners = [];
  }

  onMount(() => {
    dialog.showModal();
    render.open(canvas);
  });
</script>

{#snippet choice(label: string, name: 'side' | 'samples' | 'aovs', options: Record<string, number>)}
  <label>
    {label}
    <select class="button small" bind:value={render[name]}>
      {#each Object.entries(options) as [title, value] (title)}<option {value}>{title}</option>{/each}
    </select>
  </label>
{/snippet}

<svelte:window
  onkeydown={escape}
  onbeforeunload={(event) => render.unsavedSeconds > QUICK_SECONDS && event.preventDefault()}
/>

<dialog
  aria-label="Render"
  bind:this={dialog}
  onclose={() => {
    dialog.showModal();
    leave();
  }}
>
  <aside>
    <h2>Render</h2>
    {@render choice('Size', 'side', SIDES)}
    {@render choice('Quality', 'samples', SAMPLES)}
    {@render choice('Files', 'aovs', FILE_KINDS)}
    <label>Denoise<input type="checkbox" bind:checked={render.isDenoised} /></label>
    <label>360° panorama<input type="checkbox" bind:checked={render.isPanorama} /></label>
    <Control path="camera.blur" label="Depth of field" />
    <Control path="camera.focus" />
    <div class="start">
      <button class={['button', { strong: render.status === 'choosing' }]} onclick={start}>
        {render.status === 'choosing' ? 'Start' : 'Render again'}
      </button>
      <p class="caption"><span>{estimate}</span><span>{render.options.size.join(' × ')}</span></p>
    </div>
    <label>Keep the scene in a PNG<input type="checkbox" bind:checked={render.withScene} /></label>
    <label>
      Also imported files and hidden objects
      <input type="checkbox" disabled={!render.withScene} bind:checked={render.withFiles} />
    </label>
    <button class="button back" onclick={leave}>Back to the studio</button>
  </aside>
  <div class="viewer">
    <div
      class={['frame', { selectable: hasPicture }]}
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
  <footer>
    <div class="status">
      <progress aria-label="Traced so far" value={render.progress}></progress>
      <p class="caption"><span>{statusText}</span><span>{render.size.join(' × ')}</span></p>
    </div>
    {#if render.isUnderWay}
      <button
        class="button"
        disabled={!['tracing', 'paused'].includes(render.status)}
        onclick={() => render.pause()}
      >
        {render.status === 'paused' ? 'Resume' : 'Pause'}
      </button>
      <button class="button" disabled={render.status === 'stopping'} onclick={() => render.stop()}>
        Stop
      </button>
    {/if}
    {#each render.extensions as extension (extension)}
      <button class="button strong" onclick={() => saveRender(extension)}>
        Save {extension.toUpperCase()}
      </button>
    {/each}
    {#if hasPicture}
      <p class="caption advice">Drag a box on the picture to trace that part again.</p>
      <button class="button" onclick={() => render.startRegion(canvas, [0.35, 0.35, 0.3, 0.3])}>
        Only the middle
      </button>
    {/if}
  </footer>
</dialog>
{#if asking}
  <ConfirmDialog title="Discard this picture?" yes="Discard" no="Keep it" onanswer={answer}>
    {render.isUnderWay
      ? 'It is still being traced. Stop ends the trace and lets you save it.'
      : 'It has not been saved.'}
  </ConfirmDialog>
{/if}

<style>
  dialog {
    display: grid;
    grid-template: minmax(0, 1fr) auto / 232px minmax(0, 1fr);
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
    grid-row: span 2;
    gap: 8px;
    padding: 12px 14px;
    overflow-y: auto;
  }

  h2 {
    font-size: 20px;
  }

  .start {
    display: grid;
  }

  footer {
    display: flex;
    flex-wrap: wrap;
    gap: 0 6px;
    align-items: center;
    padding: 4px 14px;
  }

  .status {
    width: 210px;
    margin-right: 10px;
  }

  .advice {
    flex: 1;
    justify-content: end;
    text-align: right;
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

  .viewer {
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
  }

  .selectable {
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

  @media (width < 720px) {
    dialog {
      grid-template: 36dvh auto minmax(0, 1fr) / minmax(0, 1fr);
    }

    aside {
      grid-row: 3;
    }
  }
</style>
