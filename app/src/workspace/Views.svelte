<!-- Several views of the scene as thumbnails. A click takes the camera there. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { imageOf, type Bytes } from '../bytes';
  import { walker } from '../picture/walker.svelte';
  import { scene } from '../state/scene.svelte';
  import { toasts } from '../state/toasts.svelte';

  /** One item of `get views`. */
  interface View {
    title: string;
    camera: Record<string, unknown>;
  }

  const [WIDTH, HEIGHT] = [320, 180];

  const { onclose }: { onclose: () => void } = $props();
  let dialog: HTMLDialogElement;
  let views = $state.raw<View[]>();
  let drawn = $state(0);
  const canvases: HTMLCanvasElement[] = $state([]);

  async function draw(view: View, index: number) {
    const pixels = await scene.display?.borrow(
      (screen) => screen.stillFrom(JSON.stringify(view.camera), WIDTH, HEIGHT) as Promise<Bytes>,
    );
    if (!pixels) return;
    canvases[index]?.getContext('2d', { alpha: false })?.putImageData(imageOf(pixels, WIDTH), 0, 0);
    drawn = index + 1;
  }

  async function find() {
    const { value, error } = await scene.run('get views');
    if (error) return dialog.close();
    views = value as unknown as View[];
    for (const [index, view] of views.entries()) if (dialog?.open) await draw(view, index);
  }

  function choose({ camera }: View) {
    walker.stop();
    void scene.apply({ type: 'set', group: 'camera', object: null, values: camera });
    dialog.close();
  }

  onMount(() => {
    dialog.showModal();
    void toasts.attempt('find views', find);
  });
</script>

<dialog class="card" aria-label="Views" aria-busy={drawn !== views?.length} bind:this={dialog} {onclose}>
  <form method="dialog">
    <h2>Views</h2>
    <button class="button">Close</button>
  </form>
  {#if !views}<p role="status">Looking for good places to stand…</p>{/if}
  <div>
    {#each views ?? [] as view, index (index)}
      <button class="view" onclick={() => choose(view)}>
        <canvas width={WIDTH} height={HEIGHT} bind:this={canvases[index]}></canvas>
        {view.title}
      </button>
    {/each}
  </div>
</dialog>

<style>
  dialog {
    width: min(860px, 92vw);
  }

  form {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin-bottom: 12px;
  }

  div {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
    gap: 12px;
  }

  .view {
    display: grid;
    gap: 4px;
    text-align: left;
  }

  canvas {
    width: 100%;
    border-radius: var(--radius);
    background: var(--stone-sunk);
    box-shadow: var(--lifted);
  }

  .view:hover canvas {
    box-shadow: 0 0 0 2px var(--accent);
  }
</style>
