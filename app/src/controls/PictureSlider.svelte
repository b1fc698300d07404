<!-- A small picture of what a sky parameter does. Dragging across it moves the parameter. -->
<script lang="ts">
  import { asText, declared, shareOf, stepOf, valueAt, type Path } from '../parameters';
  import { scene } from '../state/scene.svelte';

  const { path, label }: { path: Path; label: string } = $props();
  const parameter = $derived(declared(path));
  const share = $derived(shareOf(parameter, scene.number(path)));
  const text = $derived(asText(parameter, scene.number(path)));
</script>

<label class="swatch" data-hint="{parameter.help} Drag across it; a double click resets it.">
  <span class="picture" style:--share={share}>
    <img src={scene.thumbnail(`${parameter.name}-least`)} alt="" />
    <img class="most" src={scene.thumbnail(`${parameter.name}-most`)} alt="" />
  </span>
  <input
    type="range"
    min="0"
    max="1"
    step={stepOf(parameter)}
    value={share}
    aria-label={label}
    aria-valuetext={text}
    oninput={({ currentTarget }) => scene.set(path, valueAt(parameter, currentTarget.valueAsNumber), path)}
    onchange={() => scene.endGesture()}
    ondblclick={() => scene.set(path, parameter.default)}
  />
  <b>{label}</b>
  <span class="caption">{text}</span>
</label>

<style>
  .swatch {
    display: grid;
    flex: 0 1 124px;
    grid-template: 46px auto / 1fr auto;
    gap: 2px;
    min-width: 84px;
    font-size: var(--small);
  }

  .picture,
  input {
    grid-area: 1 / 1 / 2 / 3;
    width: 100%;
    border-radius: var(--radius);
  }

  .picture {
    position: relative;
    overflow: hidden;
    box-shadow: var(--lifted);
  }

  .picture::after {
    position: absolute;
    inset: 0 auto 0 calc(var(--share) * (100% - 3px));
    width: 3px;
    background: var(--on-scrim);
    box-shadow: 0 0 3px var(--night);
    content: '';
  }

  img {
    position: absolute;
    width: 100%;
    height: 100%;
    object-fit: cover;
  }

  .most {
    opacity: var(--share);
  }

  input {
    position: relative;
    background: none;
    appearance: none;
    cursor: ew-resize;
    touch-action: pan-y;
  }

  input::-webkit-slider-thumb {
    width: 3px;
    opacity: 0;
  }

  input::-moz-range-thumb {
    opacity: 0;
  }

  b {
    font-weight: 550;
  }
</style>
