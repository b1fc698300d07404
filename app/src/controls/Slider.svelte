<!-- A number on a groove. Its value can also be typed, and a double click resets it. -->
<script lang="ts">
  import { shareOf, stepOf, valueAt, type Scale } from '../parameters';
  import { arrowOf } from './drag';

  interface Props {
    label: string;
    hint: string;
    scale: Scale;
    value: number;
    /** The value with its unit. */
    shown: string;
    onslide: (value: number) => void;
    onrelease?: () => void;
    ontyped: (text: string) => void;
    onreset: () => void;
  }

  const { label, hint, scale, value, shown, onslide, onrelease, ontyped, onreset }: Props = $props();
  const id = $props.id();
  const share = $derived(shareOf(scale, value));

  function nudge(event: KeyboardEvent) {
    const arrow = arrowOf(event);
    if (!arrow) return;
    event.preventDefault();
    const stride = (arrow[0] - arrow[1]) * stepOf(scale) * (event.shiftKey ? 10 : 1);
    // One stride may round back to the value that it left.
    const next = [1, 2, 4, 8].map((strides) => valueAt(scale, share + stride * strides));
    onslide(next.find((each) => each !== value) ?? value);
  }

  function accept({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    ontyped(input.value);
    // If the engine refuses the text, the old value must show again.
    input.value = shown;
  }
</script>

<div class="slider" data-hint={hint}>
  <label for={id}>{label}</label>
  <input class="value" aria-label="{label}, typed" value={shown} onchange={accept} spellcheck="false" />
  <input
    {id}
    type="range"
    min="0"
    max="1"
    step="any"
    value={share}
    aria-valuetext={shown}
    style:--filled="{share * 100}%"
    oninput={({ currentTarget }) => onslide(valueAt(scale, currentTarget.valueAsNumber))}
    onchange={onrelease}
    onkeydown={nudge}
    onkeyup={onrelease}
    ondblclick={onreset}
  />
</div>

<style>
  .slider {
    display: grid;
    grid-template-columns: 1fr 62px;
    align-items: center;
    min-width: 120px;
    font-size: var(--small);
  }

  label {
    font-weight: 550;
    white-space: nowrap;
  }

  .value {
    width: 100%;
    padding: 1px 3px;
    border: 0;
    border-radius: 4px;
    background: none;
    color: var(--ink-soft);
    font-variant-numeric: tabular-nums;
    text-align: right;
  }

  .value:is(:hover, :focus) {
    background: var(--stone-raised);
  }

  [type='range'] {
    grid-column: 1 / -1;
    width: 100%;
    height: var(--groove-height, 22px);
    background: linear-gradient(90deg, var(--accent) var(--filled), var(--line) 0) center / 100% 3px no-repeat;
    appearance: none;
    cursor: ew-resize;
    touch-action: pan-y;
  }

  [type='range']::-webkit-slider-thumb {
    width: 15px;
    height: 15px;
    border-radius: 50%;
    background: radial-gradient(circle at 35% 30%, var(--thumb));
    box-shadow: 0 1px 3px light-dark(var(--ink-soft), black);
    appearance: none;
  }

  [type='range']::-moz-range-thumb {
    border: 0;
    border-radius: 50%;
    background: radial-gradient(circle at 35% 30%, var(--thumb));
    box-shadow: 0 1px 3px light-dark(var(--ink-soft), black);
  }
</style>
