<!-- Keeps one species to an area. That takes two entries: one stops it everywhere, and one grows it here. -->
<script lang="ts">
  import { titled } from '../parameters';
  import { itemsIn, LISTS, maskById, type Item } from '../state/lists';
  import { scene } from '../state/scene.svelte';

  const { area }: { area: number } = $props();
  const entries = $derived(itemsIn('species'));
  const banOf = (kind: string) =>
    entries.find((entry) => entry.kind === kind && entry.values.mask === null && entry.values.amount === 0);
  const kept = $derived(
    entries.findLast(({ kind, values }) => maskById(values.mask)?.values.of === area && banOf(kind)),
  );

  /** The ban stays while another area needs it. */
  function removals(entry: Item): string[] {
    const kin = entries.filter(({ kind }) => kind === entry.kind);
    return (kin.length > 2 ? [entry] : kin).map(({ id }) => `remove @${id}`);
  }

  async function choose({ currentTarget: select }: { currentTarget: HTMLSelectElement }) {
    const kind = select.value;
    // Banning it again would put the ban last, where it overrides the other areas.
    const ban = banOf(kind) ? [] : [`species ${kind} off`];
    const additions = kind ? [...ban, `species ${kind} amount=0.9 mask=#${area}`] : [];
    await scene.run(...(kept ? removals(kept) : []), ...additions);
    // If the engine refuses, the old choice must show again.
    select.value = kept?.kind ?? '';
  }
</script>

<label
  class="setting"
  data-hint="It takes over from its kind here, and grows nowhere else. The Plants Lab has its share."
>
  Grows only here
  <select class="button small" value={kept?.kind ?? ''} onchange={choose}>
    <option value="">None</option>
    {#each LISTS.species.kinds as { word } (word)}<option value={word}>{titled(word)}</option>{/each}
  </select>
</label>
