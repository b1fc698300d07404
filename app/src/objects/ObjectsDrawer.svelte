<!-- Every object, and the attributes of the selected ones. -->
<script lang="ts">
  import { X } from '@lucide/svelte';
  import Control from '../controls/Control.svelte';
  import { groupField, typeInto, type Field } from '../controls/field';
  import LayerRules from '../labs/LayerRules.svelte';
  import { pathsIn, type Path } from '../parameters';
  import { scene } from '../state/scene.svelte';
  import { workspace } from '../state/workspace.svelte';
  import { featurePaths } from './features';
  import ObjectList from './ObjectList.svelte';

  const TRIPLES: [string, Path[]][] = [
    ['Position', ['place.x', 'place.y', 'place.z']],
    ['Turn', ['place.heading', 'place.pitch', 'place.roll']],
    ['Size', ['place.width', 'place.height', 'place.depth']],
  ];
  /** Kinds that only some parts of a place do anything to. */
  const PLACED_BY: Record<string, RegExp> = {
    ground: /\.y/,
    light: /\.[xyz]$/,
    camera: /\.([xyz]|heading|pitch)$/,
    pool: /\.([xyz]|heading|width|depth)$/,
  };

  const object = $derived(scene.selected[0]);
  const paths = $derived.by(() => {
    const stuff = scene.value('finish.stuff');
    const unused = {
      'finish.roughness': stuff !== 'metal',
      'finish.glow': stuff !== 'glowing',
      'boolean.group': scene.value('boolean.role') === 'neutral',
      'water.level': object?.kind === 'pool',
    };
    const groups = (['finish', 'boolean', 'light', 'viewpoint', 'water'] as const).filter(
      (group) => scene.owners(group).length > 0 && !(group === 'boolean' && scene.isGroupSelected),
    );
    return groups.flatMap((group) => pathsIn(group)).filter((path) => !unused[path as keyof typeof unused]);
  });

  /** Sizes are factors. These kinds are a metre across at 1, so their factors are metres. */
  const isInMetres = (path: Path) =>
    /sphere|cube|cylinder|cone|pool/.test(object?.kind ?? '') ||
    (object?.kind === 'torus' && path !== 'place.height');

  function placeField(path: Path): Field {
    const field = groupField(path);
    const { parameter, number } = field;
    const unit = parameter.unit || (isInMetres(path) ? 'm' : '×');
    const value = parameter.altitude ? scene.altitudeOf(number) : number;
    const rounded = Number(
      Math.abs(value) < 1 && !parameter.unit
        ? value.toPrecision(2)
        : value.toFixed(Math.abs(value) < 10 ? 2 : 1),
    );
    const text = `${rounded}${unit === 'm' ? ' ' : ''}${unit}`;
    if (parameter.unit) return { ...field, text };
    async function requestFor(typed: string) {
      const metres =
        unit === 'm' ? await scene.engine.query<number>({ type: 'quantity', text: typed, unit }) : null;
      return field.requestFor(String(metres ?? typed.replace(/[×x]$/, '')));
    }
    return { ...field, parameter: { ...parameter, unit }, text, requestFor };
  }

  function type(field: Field, input: HTMLInputElement) {
    void typeInto(field, input.value);
    // If the engine refuses the text, the old value must show again.
    input.value = field.text;
  }
</script>

<aside class="card" aria-label="Objects">
  <header>
    <h2>Objects</h2>
    <button
      class="button round quiet"
      aria-label="Close the drawer"
      title="Close"
      onclick={() => (workspace.isDrawerOpen = false)}
    >
      <X />
    </button>
  </header>
  <ObjectList objects={scene.state?.objects ?? []} rows={object ? 5 : 14} />
  {#if object}
    <section aria-label="Attributes">
      <input
        class="field"
        aria-label="Name"
        value={object.name}
        onchange={({ currentTarget }) =>
          scene.apply({ type: 'rename', object: object.id, name: currentTarget.value })}
      />
      {#each object.is_fixed ? [] : TRIPLES as [title, triple] (title)}
        {const used = $derived(triple.filter((path) => PLACED_BY[object.kind]?.test(path) ?? true))}
        {#if used.length > 0}
          <div class="triple" role="group" aria-label={title}>
            {#each used as path (path)}
              {const field = $derived(placeField(path))}
              <label class="caption" data-hint={field.parameter.help}>
                {field.label}
                <input
                  class="field"
                  spellcheck="false"
                  value={field.text}
                  onchange={({ currentTarget }) => type(field, currentTarget)}
                />
              </label>
            {/each}
          </div>
        {/if}
      {/each}
      {#each [...paths, ...(workspace.isDrawing ? [] : featurePaths(object))] as path (path)}<Control
          {path}
        />{/each}
      <LayerRules />
    </section>
  {/if}
</aside>

<style>
  aside {
    position: absolute;
    top: 10px;
    right: 10px;
    display: flex;
    flex-direction: column;
    width: 264px;
    max-height: calc(100% - 20px);
    padding: 4px 8px 8px;
  }

  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding-left: 6px;
  }

  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
    margin-top: 6px;
    padding: 8px 6px 2px;
    overflow: hidden auto;
    border-top: 1px solid var(--line);
  }

  .triple {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 6px;
  }

  .triple input {
    padding-inline: 5px 0;
  }
</style>
