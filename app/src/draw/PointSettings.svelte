<!-- The chosen point of a line or an outline. -->
<script lang="ts">
  import { labelOf } from '../controls/labels';
  import type { ControlPoint, ObjectEntry } from '../generated/api';
  import { titled } from '../parameters';
  import { scene } from '../state/scene.svelte';

  type Name = keyof ControlPoint;
  const OWN: Record<string, Name[]> = {
    ridge: ['altitude', 'width'],
    valley: ['altitude', 'width'],
    road: ['altitude'],
  };

  const { object, index, point }: { object: ObjectEntry; index: number; point: ControlPoint } = $props();
  const names = $derived<Name[]>(['x', 'z', ...(OWN[object.kind] ?? [])]);
  const run = (rest: string) => scene.run(`point #${object.id} ${index + 1} ${rest}`);
  const shown = (name: Name) => point[name]?.toFixed(1).replace(/(\.0)?$/, ' m') ?? '';

  function type(name: Name, input: HTMLInputElement) {
    const text = JSON.stringify(input.value.replaceAll(' ', '') || 'auto');
    const places: Partial<Record<Name, string>> = { x: `to ${text} ${point.z}`, z: `to ${point.x} ${text}` };
    void run(places[name] ?? `${name}=${text}`);
    // If the engine refuses the text, the old value must show again.
    input.value = shown(name);
  }
</script>

<div class="setting">
  Point {index + 1}
  <button class="button small" data-hint="Take this point out." onclick={() => run('remove')}>
    Remove point
  </button>
</div>
<div class="fields" role="group" aria-label="Point {index + 1}, typed">
  {#each names as name (name)}
    <label class="caption" data-hint="An empty altitude or width is left to the feature and the land.">
      {name === 'x' || name === 'z' ? labelOf(`place.${name}`) : titled(name)}
      <input
        class="field"
        placeholder="auto"
        value={shown(name)}
        onchange={({ currentTarget }) => type(name, currentTarget)}
      />
    </label>
  {/each}
</div>

<style>
  .fields {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 2px 6px;
  }
</style>
