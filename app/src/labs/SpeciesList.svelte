<!-- The wild species that the user has named. The top row wins, as a material's top layer does. -->
<script lang="ts">
  import { itemFields } from '../controls/field';
  import ItemControls from '../lists/ItemControls.svelte';
  import ItemList from '../lists/ItemList.svelte';
  import { itemsIn, LISTS, maskById, type Item } from '../state/lists';

  const OPTIONS = LISTS.species.options.filter(({ name }) => name !== 'bypass');

  function describe({ values }: Item) {
    const share = values.amount === 0 ? 'none' : `${Math.round(Number(values.amount) * 100)}%`;
    const mask = maskById(values.mask);
    return { note: mask ? `${share}, mask: ${mask.name}` : share };
  }
</script>

<ItemList list="species" title="Species" noun="species" isReversed {describe}>
  {#snippet controls(species)}<ItemControls fields={itemFields(species, OPTIONS)} />{/snippet}
</ItemList>
{#if itemsIn('species').length === 0}
  <p class="caption">Each species grows where it does best. Add one to choose its share and its place.</p>
{/if}

<style>
  p {
    margin: 0 10px 8px;
  }
</style>
