<!-- The altitudes of the main terrain's lowest and highest ground. Typing one stretches the land to meet it. -->
<script lang="ts">
  import { METRES, withUnit } from '../parameters';
  import { scene } from '../state/scene.svelte';

  const ENDS = [
    ['low', 'Lowest'],
    ['high', 'Highest'],
  ] as const;

  function type(end: string, title: string, text: string) {
    const badValue = `${title} cannot be “${text}”. Type an altitude, such as 1400 m.`;
    void scene.busyWith(
      scene.ask({ type: 'line', line: `terrain ${end}=${JSON.stringify(text)}` }, badValue),
    );
  }
</script>

<div>
  {#each ENDS as [end, title] (end)}
    {const shown = $derived(withUnit(METRES, Math.round(scene.land[end] * 100) / 100))}
    <label
      data-hint="The altitude of the {title.toLowerCase()} ground. Type one, and the land meets it exactly."
    >
      {title}
      <input
        value={shown}
        spellcheck="false"
        onchange={({ currentTarget: input }) => {
          type(end, title, input.value.trim());
          input.value = shown;
        }}
      />
    </label>
  {/each}
</div>

<style>
  div,
  label {
    display: flex;
    gap: 6px;
    align-items: center;
    justify-content: space-between;
    min-height: 30px;
    font-size: var(--small);
    font-weight: 550;
    white-space: nowrap;
  }

  input {
    width: 66px;
    padding: 2px 4px;
    border: 1px solid var(--line);
    border-radius: 4px;
    background: none;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
</style>
