<!-- The name of a list’s item, to be typed over. -->
<script lang="ts">
  import { renameItem, type Item } from '../state/lists';

  const { item, label }: { item: Item; label: string } = $props();

  async function rename({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const { name } = item;
    if (!(await renameItem(item, input.value)).ok) input.value = name;
  }
</script>

<label class="setting">
  Name<input
    class="field"
    aria-label={label}
    data-hint="Type another name."
    spellcheck="false"
    value={item.name}
    onchange={rename}
  />
</label>

<style>
  label {
    flex: 1;
    white-space: nowrap;
  }

  input {
    min-width: 0;
    margin-right: 4px;
    font-weight: 400;
    text-overflow: ellipsis;
  }
</style>
