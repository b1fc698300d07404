<!-- The size of a print, as fields of the export dialog's grid. -->
<script lang="ts">
  import type { PrintChoices } from './print';

  /** Without a width, a target that is not always a print is in metres. */
  let { choices = $bindable(), isAlwaysPrint }: { choices: PrintChoices; isAlwaysPrint: boolean } = $props();

  const isBare = $derived(!isAlwaysPrint && Object.values(choices).every((value) => value === null));
  const fields: [keyof PrintChoices, label: string, placeholder: string][] = $derived([
    ['width', 'Width, mm', isBare ? 'Bare land, metres' : '150'],
    ['base', 'Base, mm', '3'],
    ['exaggeration', 'Exaggeration', choices.relief === null ? 'As in the scene' : 'By the relief'],
    ['relief', 'Or relief, mm', 'Lowest to highest'],
    ['bedWidth', 'Bed across, mm', String(choices.bedDepth ?? 'One piece')],
    ['bedDepth', 'Bed deep, mm', String(choices.bedWidth ?? 'One piece')],
  ]);
</script>

{#each fields as [key, label, placeholder] (key)}
  <label>
    {label}
    <input class="field" type="number" min="0" step="any" {placeholder} bind:value={choices[key]} />
  </label>
{/each}

<style>
  label {
    font-size: var(--small);
    font-weight: 550;
  }

  input::placeholder {
    color: var(--ink-soft);
    font-weight: 400;
  }
</style>
