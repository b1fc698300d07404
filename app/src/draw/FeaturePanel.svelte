<!-- Takes the presets' place in the Draw palette: the tool in use, the selected feature or layer, or else a list. -->
<script lang="ts">
  import { ChevronLeft } from '@lucide/svelte';
  import Controls from '../controls/Controls.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import { chooseModel } from '../io/open';
  import LayerRules from '../labs/LayerRules.svelte';
  import { offered } from '../objects/actions';
  import { featurePaths, features } from '../objects/features';
  import ObjectList from '../objects/ObjectList.svelte';
  import { scene } from '../state/scene.svelte';
  import AreaSpecies from './AreaSpecies.svelte';
  import HeightProfile from './HeightProfile.svelte';
  import PointSettings from './PointSettings.svelte';
  import { sketch } from './sketch.svelte';
  import ToolSettings from './ToolSettings.svelte';

  const selected = $derived(sketch.drawing?.selected);
  const object = $derived(scene.object(selected?.object));
  const isSingle = $derived(selected?.points.length === 1);
  const point = $derived(selected?.points[sketch.chosenPoint]?.point);
  const isOutline = $derived(object?.kind === 'area' || object?.kind === 'pad');
  const layer = $derived(scene.object(scene.owners('layer')[0]));
</script>

{#snippet title(name: string)}
  <IconButton
    Icon={ChevronLeft}
    label="All features"
    hint="Select nothing."
    onclick={() => scene.select([])}
  />
  <h2 class="clipped">{name}</h2>
{/snippet}

<aside class="controls" aria-label="Drawing" data-tour="presets">
  {#if sketch.tool}
    <ToolSettings tool={sketch.tool} />
  {:else if selected && object}
    <header>{@render title(object.name)}</header>
    <div class="actions">
      {#each offered() as { label, short, Icon, hint, run } (label)}
        <IconButton {Icon} {label} {hint} text={short ?? label} onclick={run} />
      {/each}
    </div>
    <HeightProfile profile={selected.profile} measure={isSingle ? 'across' : isOutline ? 'round' : 'long'} />
    {#each selected.notes as note, index (index)}<p class="note" role="status">It {note}.</p>{/each}
    {#key object.id}
      <Controls paths={featurePaths(object).filter((path) => isSingle || path !== 'pad.radius')} />
    {/key}
    {#if object.kind === 'area' && !scene.value('area.clear')}<AreaSpecies area={object.id} />{/if}
    {#if !isSingle}
      {#if point}<PointSettings {object} index={sketch.chosenPoint} {point} />{/if}
      <div class="buttons">
        <button
          class="button small"
          data-hint="Fly from its first point to its last."
          onclick={() => scene.run(`fly along #${object.id}`)}
        >
          Fly along
        </button>
        <button
          class="button small"
          data-hint="Set rocks or flowers in rows along it."
          onclick={() => scene.run(`add layer along=#${object.id}`)}
        >
          Rocks along
        </button>
        <button
          class="button small"
          data-hint="Set copies of a glTF or OBJ model along it, as a fence or an avenue."
          onclick={() => chooseModel(`add layer along=#${object.id}`)}
        >
          Model along
        </button>
      </div>
    {/if}
  {:else if layer}
    <header>{@render title(layer.name)}</header>
    <LayerRules />
  {:else}
    <h2>Features</h2>
    {#if features().length > 0}
      <ObjectList objects={features()} rows={12} />
      <p class="caption">Click one here or in the picture to change it.</p>
    {:else}
      <p>Pick a tool, and draw on the land. The land grows round what you draw.</p>
      <p class="caption">It is easiest on the Map.</p>
    {/if}
  {/if}
</aside>

<style>
  aside {
    grid-area: presets;
    align-content: start;
    width: 232px;
    padding: 0 12px 6px;
    overflow: hidden auto;
  }

  aside > :global(h2) {
    margin-block: 5px;
  }

  header {
    display: flex;
    align-items: center;
    margin-inline: -8px -6px;
  }

  header h2 {
    flex: 1;
  }

  .actions {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-around;
  }

  .note {
    padding-left: 8px;
    border-left: 2px solid var(--accent);
    font-size: var(--small);
  }

  .buttons {
    margin-top: 8px;
  }

  @media (720px <= width < 1000px) and (orientation: portrait) {
    aside {
      display: block;
      width: auto;
      height: 220px;
      padding-top: 8px;
      overflow: auto hidden;
      columns: 170px;
      column-fill: auto;
      column-gap: 24px;
    }

    aside > :global(*) {
      break-inside: avoid;
    }
  }

  @media (width < 720px) {
    aside {
      width: auto;
    }
  }
</style>
