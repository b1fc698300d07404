<!-- The controls for some fields of a stage, a material layer or a species. -->
<script lang="ts">
  import type { Field } from '../controls/field';
  import FieldControl from '../controls/FieldControl.svelte';
  import MaskEditor from './MaskEditor.svelte';

  const { fields }: { fields: Field[] } = $props();
</script>

{#each fields as field (field.parameter.name)}
  {#if field.parameter.kind === 'mask'}<MaskEditor {field} />{:else}<FieldControl {field} />{/if}
{/each}
