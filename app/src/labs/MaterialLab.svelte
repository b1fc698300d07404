<!-- The layers of the ground's surface, top layer first. -->
<script lang="ts">
  import Brushes from '../controls/Brushes.svelte';
  import Controls from '../controls/Controls.svelte';
  import { itemFields } from '../controls/field';
  import { isCapSnow } from '../controls/labels';
  import MaterialChart from '../controls/MaterialChart.svelte';
  import Section from '../controls/Section.svelte';
  import ItemControls from '../lists/ItemControls.svelte';
  import ItemList from '../lists/ItemList.svelte';
  import PictureChooser from '../lists/PictureChooser.svelte';
  import { pathsIn, type Path } from '../parameters';
  import { LISTS, maskById, type Item } from '../state/lists';
  import { scene } from '../state/scene.svelte';

  /** The four named layers keep their rules and colours in the `material` group. */
  const NAMED: Record<string, Path[]> = {
    rock: pathsIn('material', /^(rock_|strata|varnish|grain|crags)/),
    soil: pathsIn('material', /^soil_/),
    cover: [...pathsIn('material', /^cover_/), 'material.forest', 'material.forest_colour'],
    cap: pathsIn('material', /^cap_/),
  };
  const PICTURES = [
    ['colour', 'Colour picture', 'A picture of the surface, which is tiled over the ground.'],
    ['normal', 'Normal map', 'A normal map, which gives the surface its bumps.'],
    ['roughness', 'Roughness map', 'A grey picture that is dark where the surface shines.'],
  ] as const;

  const options = (layer: Item, ...names: string[]) =>
    itemFields(
      layer,
      LISTS.material.options.filter(({ name }) => names.includes(name)),
    );

  const liesNowhere = ({ kind, values, strokes }: Item) =>
    kind === 'custom' && values.mask === null && strokes === 0;

  /** A colour picture takes the place of the layer's colour and accent. */
  const applies = (layer: Item, name: string) =>
    !layer.pictures?.colour || !new RegExp(`^(material.${layer.kind}_)?(colour|accent)$`).test(name);

  function swatchOf({ kind, values, pictures }: Item): string {
    if (pictures?.colour ?? pictures?.drape)
      return 'repeating-conic-gradient(var(--line) 0 25%, var(--stone-raised) 0 50%) 0 0 / 8px 8px';
    return String(kind in NAMED ? scene.group('material')?.[`${kind}_colour`] : values.colour);
  }

  function stuffOf({ kind }: Item): string | undefined {
    return kind === 'cover' ? 'grass and woods' : kind === 'cap' && isCapSnow() ? 'snow' : undefined;
  }

  function describe(layer: Item) {
    const isIdle = liesNowhere(layer) || layer.values.opacity === 0;
    const mask = maskById(layer.values.mask);
    return {
      swatch: swatchOf(layer),
      note: isIdle
        ? 'no effect'
        : mask
          ? `mask: ${mask.name}`
          : layer.strokes > 0
            ? 'painted'
            : stuffOf(layer),
      isDimmed: isIdle,
      isPermanent: layer.kind in NAMED,
      isPinned: layer.kind === 'rock',
    };
  }
</script>

<MaterialChart />
<ItemList list="material" title="Layers" noun="layer" onlyKind="custom" isReversed {describe}>
  {#snippet controls(layer)}
    {#if liesNowhere(layer)}<p class="caption">It will show where you paint it, or in a mask.</p>{/if}
    <Controls
      paths={(NAMED[layer.kind] ?? []).filter((path) => applies(layer, path))}
      prefix="{layer.kind}_"
    />
    <ItemControls
      fields={itemFields(
        layer,
        layer.declaration.parameters.filter(({ name, hidden }) => !hidden && applies(layer, name)),
      )}
    />
    <hr />
    {#if layer.kind !== 'drape'}<Brushes only="paint" item={layer} />{/if}
    {#if layer.kind !== 'rock'}<ItemControls fields={options(layer, 'mask', 'opacity')} />{/if}
    {#if layer.kind !== 'drape'}
      <hr />
      {#each PICTURES as [role, label, hint] (role)}<PictureChooser
          item={layer}
          {role}
          {label}
          {hint}
        />{/each}
      {#if Object.keys(layer.pictures ?? {}).length > 0}<ItemControls fields={options(layer, 'tile')} />{/if}
    {/if}
  {/snippet}
</ItemList>
<Section title="Streams and shore">
  <Controls paths={pathsIn('material', /^(sediment|sand|beach|streams)/)} />
</Section>
