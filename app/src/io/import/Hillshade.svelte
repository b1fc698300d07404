<!-- All of an import's land from above. Dragging across it chooses the crop. -->
<script lang="ts">
  import { dragged, type DragStep } from '../../controls/drag';
  import { clamp } from '../../parameters';
  import { run, type Settings, type Upload } from '../jobs';

  interface Props {
    upload: Upload;
    /** As JSON, so that equal settings do not read the file again. */
    reading: string;
    /** Samples across and down. */
    size: [number, number];
    /** Its width against its depth on the ground. */
    aspect: number;
    /** The first column and row, and how many of each. */
    crop: number[];
    oncrop: (crop: string) => void;
  }

  const { upload, reading, size, aspect, crop, oncrop }: Props = $props();
  let canvas: HTMLCanvasElement;
  let start: number[] | undefined;
  const box = $derived(crop.map((samples, index) => `${(samples / (size[index % 2] ?? 1)) * 100}%`));

  $effect(() => {
    const stop = new AbortController();
    run({ type: 'hillshade', upload, settings: JSON.parse(reading) as Settings }, stop.signal).then(
      (picture) => {
        [canvas.width, canvas.height] = [picture.width, picture.height];
        canvas.getContext('2d')?.putImageData(picture, 0, 0);
      },
      // The import reports whatever is wrong with the file.
      () => {},
    );
    return () => stop.abort();
  });

  function outline({ place }: DragStep) {
    const here = size.map((side, axis) => Math.round(clamp(place[axis] ?? 0) * side));
    const from = (start ??= here);
    const first = here.map((at, axis) => Math.min(at, from[axis] ?? 0));
    const counts = here.map((at, axis) => Math.abs(at - (from[axis] ?? 0)));
    oncrop(Math.min(...counts) < 2 ? '' : [...first, ...counts].join());
  }
</script>

<div
  style:--aspect={aspect}
  data-hint="Drag a box to keep only that part. Click to keep it all."
  {@attach dragged(outline, () => (start = undefined))}
>
  <canvas aria-label="The whole file from above, with north at the top" bind:this={canvas}></canvas>
  {#if box.length === 4}
    <span style:left={box[0]} style:top={box[1]} style:width={box[2]} style:height={box[3]}></span>
  {/if}
</div>

<style>
  div {
    position: relative;
    flex: none;
    width: min(100%, 34vh * var(--aspect));
    aspect-ratio: var(--aspect);
    margin-inline: auto;
    overflow: hidden;
    border-radius: var(--radius);
    /* Voids are clear, and show this. */
    background: var(--axis-z);
    box-shadow: var(--lifted);
    cursor: crosshair;
    touch-action: none;
  }

  canvas,
  span {
    position: absolute;
    width: 100%;
    height: 100%;
  }

  span {
    border: 1.5px solid var(--sunlight);
    box-shadow: 0 0 0 400px color-mix(in srgb, var(--night) 55%, transparent);
  }
</style>
