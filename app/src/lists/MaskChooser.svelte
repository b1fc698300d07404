<!-- Gives a field no mask, one that the terrain has, one that follows a drawn area, or a new one. -->
<script lang="ts">
  import { Pencil } from '@lucide/svelte';
  import { setField, type Field } from '../controls/field';
  import IconButton from '../controls/IconButton.svelte';
  import { features } from '../objects/features';
  import { addItem, itemsIn, masksOpenTo } from '../state/lists';
  import { scene } from '../state/scene.svelte';
  import KindMenu from './KindMenu.svelte';

  interface Props {
    field: Field;
    isEditing?: boolean;
    /** Called when the user asks to edit the mask, or to stop. */
    onedit: (id: number) => void;
    onadded: (id: number) => void;
  }

  const { field, isEditing = false, onedit, onadded }: Props = $props();
  const id = $props.id();
  /** Those that a mask follows already are offered as that mask. */
  const areas = $derived(
    features().filter(
      ({ id, kind }) => kind === 'area' && !itemsIn('mask').some(({ values }) => values.of === id),
    ),
  );

  async function choose({ currentTarget: select }: { currentTarget: HTMLSelectElement }) {
    const before = String(field.value ?? '');
    const area = areas.find(({ id }) => `#${id}` === select.value);
    const isSet = area
      ? await addItem('mask', 'shape', (item) => [
          { type: 'set_item', object: scene.terrain, item, values: { of: area.id } },
          { type: 'rename_item', object: scene.terrain, item, name: area.name },
          ...field.commands(item),
        ])
      : (await setField(field, select.value ? Number(select.value) : null)).ok;
    if (!isSet) select.value = before;
  }

  async function add(kind: string) {
    const added = await addItem('mask', kind, field.commands);
    if (added !== undefined) onadded(added);
  }
</script>

<div class="setting" data-hint={field.parameter.help}>
  <label for={id}>{field.label}</label>
  <select {id} class="button small clipped" value={String(field.value ?? '')} onchange={choose}>
    <option value="">None</option>
    {#each masksOpenTo(field.item) as mask (mask.id)}
      <option value={String(mask.id)}>{mask.name}</option>
    {/each}
    {#if areas.length > 0 && !scene.isFurtherTerrain}
      <optgroup label="Drawn areas">
        {#each areas as area (area.id)}<option value="#{area.id}">{area.name}</option>{/each}
      </optgroup>
    {/if}
  </select>
  <KindMenu list="mask" label="New mask" text="New" onpick={add} />
  {#if typeof field.value === 'number'}
    <IconButton
      Icon={Pencil}
      label="Edit the mask"
      hint="It shows on the land meanwhile."
      aria-pressed={isEditing}
      onclick={() => onedit(Number(field.value))}
    />
  {/if}
</div>

<style>
  .setting {
    gap: 5px;
  }

  label {
    flex: 1 0 auto;
  }

  select {
    max-width: 140px;
  }
</style>
