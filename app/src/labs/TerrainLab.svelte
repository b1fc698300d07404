<!-- The land as it is made, from the top down: its basis, its form, and then each stage in turn. -->
<script lang="ts">
  import Brushes from '../controls/Brushes.svelte';
  import Controls from '../controls/Controls.svelte';
  import { itemFields } from '../controls/field';
  import Section from '../controls/Section.svelte';
  import ItemControls from '../lists/ItemControls.svelte';
  import ItemList from '../lists/ItemList.svelte';
  import { pathsIn, type Path } from '../parameters';
  import { isIdle, LISTS, maskById, type Item } from '../state/lists';
  import { scene } from '../state/scene.svelte';
  import AltitudeRange from './AltitudeRange.svelte';
  import FinerDetail from './FinerDetail.svelte';
  import FreshWater from './FreshWater.svelte';

  /** The controls that mean nothing for imported land. */
  const OF_GENERATOR: Path[] = ['terrain.generator', 'terrain.scale', 'terrain.octaves', 'terrain.roughness'];
  /** Bypass is on the stage's row. */
  const OPTIONS = LISTS.stage.options.filter(({ name }) => name !== 'bypass');

  const hasWater = $derived(scene.group('water') !== undefined);
  const source = $derived(scene.state?.source);
  const landPaths = $derived(
    [...pathsIn('terrain'), ...pathsIn('surround')].filter(
      (path) =>
        !(source && OF_GENERATOR.includes(path)) && !(scene.isFurtherTerrain && path === 'surround.edge'),
    ),
  );

  function describe(stage: Item) {
    if (isIdle(stage)) return { note: 'no effect', isDimmed: true };
    const strokes = stage.strokes > 0 ? `${stage.strokes} stroke${stage.strokes > 1 ? 's' : ''}` : undefined;
    const mask = maskById(stage.values.mask);
    return { note: mask ? `mask: ${mask.name}` : strokes };
  }
</script>

<Section title="Land">
  {#if source}<p class="caption">From {source.name}, {source.columns} × {source.rows} samples</p>{/if}
  {#if source}<FinerDetail />{/if}
  {#if !scene.isFurtherTerrain}<AltitudeRange />{/if}
  <Controls paths={landPaths} />
</Section>
<Section title="Landform"><Controls paths={pathsIn('landform')} /></Section>
<ItemList list="stage" title="Stages" noun="stage" {describe}>
  {#snippet controls(stage)}
    {#if stage.kind === 'sculpt'}<Brushes only="land" item={stage} />{/if}
    <ItemControls fields={itemFields(stage, stage.declaration.parameters)} />
    <hr />
    <ItemControls fields={itemFields(stage, OPTIONS)} />
  {/snippet}
</ItemList>
<Section title="Brushes"><Brushes only="land" /></Section>
{#if !scene.isFurtherTerrain}<Section title="Rivers and lakes"><FreshWater /></Section>{/if}
<Section title="Water">
  <button class="button small" onclick={() => scene.run(hasWater ? 'water off' : 'water level=shallow')}>
    {hasWater ? 'Remove water' : 'Add water'}
  </button>
  {#if hasWater}<Controls paths={pathsIn('water')} />{/if}
</Section>
