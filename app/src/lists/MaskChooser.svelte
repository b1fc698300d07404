<!-- Gives a field no mask, one that the terrain has, or a new one. -->
<script lang="ts">
  import { Pencil } from '@lucide/svelte';
  import { setField, type Field } from '../controls/field';
  import IconButton from '../controls/IconButton.svelte';
  import { addItem, masksOpenTo } from '../state/lists';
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

  async function choose({ currentTarget: select }: { currentTarget: HTMLSelectElement }) {
    const before = String(field.value ?? '');
    if (!(await setField(field, select.value ? Number(select.value) : null)).ok) select.value = before;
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
