<!-- The map's scale bar and north arrow. -->
<script lang="ts">
  import { scene } from '../state/scene.svelte';

  /** The bar is at most this share of the picture's width. */
  const LONGEST = 0.2;

  /** The metres across the picture. */
  const { width }: { width: number } = $props();
  const power = $derived(10 ** Math.floor(Math.log10(width * LONGEST)));
  const metres = $derived(power * ([5, 2].find((digit) => digit * power <= width * LONGEST) ?? 1));
  const text = $derived(metres < 1000 ? `${Number(metres.toPrecision(1))} m` : `${metres / 1000} km`);
</script>

<div class="bar" role="img" aria-label="Scale bar, {text}" style:width="{(100 * metres) / width}%">
  {text}
</div>
<svg viewBox="0 0 36 36" role="img" aria-label="North" style:rotate="{-scene.number('camera.heading')}deg">
  <path d="M18 3l6 15-6-3-6 3z" />
  <text x="18" y="30">N</text>
</svg>

<style>
  .bar,
  svg {
    position: absolute;
    bottom: 14px;
    color: var(--on-scrim);
    font-size: var(--small);
    font-weight: 600;
    pointer-events: none;
  }

  .bar {
    left: 60px;
    margin-bottom: 6px;
    border: solid;
    border-width: 0 1.5px 3px;
    background: var(--scrim);
    text-align: center;
    white-space: nowrap;
  }

  svg {
    left: 14px;
    width: 36px;
    border-radius: 50%;
    background: var(--scrim);
    fill: currentColor;
    text-anchor: middle;
  }
</style>
