<!-- The right control for a number, a switch, a choice, a feature or a colour, from its declaration. -->
<script lang="ts">
  import { features } from '../objects/features';
  import { scene } from '../state/scene.svelte';
  import { dragField, setField, typeInto, type Field } from './field';
  import { hintOf, optionLabel } from './labels';
  import Slider from './Slider.svelte';

  const { field }: { field: Field } = $props();
  const { parameter, label, value } = $derived(field);
  const hint = $derived(hintOf(parameter));

  async function chooseFeature({ currentTarget: select }: { currentTarget: HTMLSelectElement }) {
    const before = String(value ?? '');
    if (!(await setField(field, select.value ? Number(select.value) : null)).ok) select.value = before;
  }
</script>

{#if parameter.kind === 'colour'}
  <label class="setting" data-hint={hint}>
    {label}
    <input
      type="color"
      {value}
      oninput={({ currentTarget }) => dragField(field, currentTarget.value)}
      onchange={() => scene.endGesture()}
    />
  </label>
{:else if parameter.kind === 'toggle'}
  <label class="setting" data-hint={hint}>
    {label}
    <input
      type="checkbox"
      checked={value === true}
      onchange={({ currentTarget }) => setField(field, currentTarget.checked)}
    />
  </label>
{:else if parameter.kind === 'choice'}
  <label class="setting" data-hint={hint}>
    {label}
    <select
      class="button small"
      {value}
      onchange={({ currentTarget }) => setField(field, currentTarget.value)}
    >
      {#each parameter.options as option (option)}
        <option value={option}>{optionLabel(option)}</option>
      {/each}
    </select>
  </label>
{:else if parameter.kind === 'feature'}
  <label class="setting" data-hint={hint}>
    {label}
    <select class="button small clipped" value={String(value ?? '')} onchange={chooseFeature}>
      <option value="">None</option>
      {#each features() as { id, name } (id)}<option value={String(id)}>{name}</option>{/each}
    </select>
  </label>
{:else}
  <Slider
    {label}
    {hint}
    scale={parameter}
    value={parameter.altitude ? scene.altitudeOf(field.number) : field.number}
    shown={field.text}
    onslide={(number) => dragField(field, parameter.altitude ? scene.yOf(number) : number)}
    onrelease={() => scene.endGesture()}
    ontyped={(text) => typeInto(field, text)}
    onreset={() => setField(field, field.default)}
  />
{/if}

<style>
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
