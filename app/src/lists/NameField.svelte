<!-- The name of a list’s item, to be typed over. -->
<script lang="ts">
  import { renameItem, type Item } from '../state/lists';

  const { item, label }: { item: Item; label: string } = $props();

  async function rename({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const { name } = item;
    if (!(await renameItem(item, input.value)).ok) input.value = name;
  }
</script>

<input
  class="field"
  aria-label={label}
  data-hint="Type another name."
  spellcheck="false"
  value={item.name}
  onchange={rename}
/>

<style>
  input {
    min-width: 0;
    margin-right: 4px;
    font-size: var(--small);
    text-overflow: ellipsis;
  }
</style>
