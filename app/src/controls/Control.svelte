<!-- The right control for any parameter, from its declaration. -->
<script lang="ts">
  import { declared, METRES, titled, withUnit, type Path } from '../parameters';
  import { scene } from '../state/scene.svelte';
  import Slider from './Slider.svelte';

  const { path, label: given }: { path: Path; label?: string } = $props();
  const parameter = $derived(declared(path));
  const label = $derived(given ?? titled(parameter.name));
  const value = $derived(scene.value(path));

  /** The console reads units and words such as `valley_floor`, so typed text goes through it. */
  function typed(text: string) {
    void scene.edit(parameter.group, `${parameter.name}=${JSON.stringify(text.trim())}`);
  }
</script>

{#if parameter.kind === 'colour'}
  <label class="row" data-hint={parameter.help}>
    {label}
    <input
      type="color"
      {value}
      oninput={({ currentTarget }) => scene.set(path, currentTarget.value, path)}
      onchange={() => scene.endGesture()}
    />
  </label>
{:else if parameter.kind === 'toggle'}
  <label class="row" data-hint={parameter.help}>
    {label}
    <input
      type="checkbox"
      checked={value === true}
      onchange={({ currentTarget }) => scene.set(path, currentTarget.checked)}
    />
  </label>
{:else if parameter.kind === 'choice'}
  <label class="row" data-hint={parameter.help}>
    {label}
    <select
      class="button small"
      {value}
      onchange={({ currentTarget }) => scene.set(path, currentTarget.value)}
    >
      {#each parameter.options as option (option)}
        <option value={option}>{titled(option)}</option>
      {/each}
    </select>
  </label>
{:else}
  <Slider
    {label}
    hint={parameter.help}
    scale={parameter}
    value={parameter.altitude ? scene.altitudeOf(scene.number(path)) : scene.number(path)}
    shown={typeof value === 'string' ? withUnit(METRES, parseFloat(value)) : undefined}
    onslide={(number) => scene.set(path, parameter.altitude ? scene.yOf(number) : number, path)}
    onrelease={() => scene.endGesture()}
    ontyped={typed}
    onreset={() => scene.set(path, parameter.default)}
  />
{/if}

<style>
  .row {
    display: flex;
    gap: 8px;
    align-items: center;
    justify-content: space-between;
    min-height: 30px;
    font-size: var(--small);
    font-weight: 550;
  }

  [type='checkbox'] {
    width: 18px;
    height: 18px;
  }

  select {
    border: 0;
  }

  [type='color'] {
    width: 40px;
    height: 24px;
    padding: 0;
    border: 0;
    background: none;
    cursor: pointer;
  }

  [type='color']::-webkit-color-swatch {
    border: 0;
    border-radius: 10px;
    box-shadow: var(--lifted);
  }
</style>
