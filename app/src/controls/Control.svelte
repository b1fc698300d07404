<!-- The control for one of a group's parameters. -->
<script lang="ts">
  import MaskEditor from '../lists/MaskEditor.svelte';
  import type { Path } from '../parameters';
  import { groupField } from './field';
  import FieldControl from './FieldControl.svelte';

  const { path, label }: { path: Path; label?: string } = $props();
  const field = $derived(groupField(path, label));
</script>

{#if field.parameter.kind === 'mask'}<MaskEditor {field} />{:else}<FieldControl {field} />{/if}
