<!-- The controls for several parameters. -->
<script lang="ts">
  import type { Path } from '../parameters';
  import Control from './Control.svelte';
  import { labelOf } from './labels';

  interface Props {
    paths: Path[];
    /** Dropped from the front of each control's name, where a title already says it. */
    prefix?: string;
  }

  const { paths, prefix = '' }: Props = $props();
</script>

{#each paths as path (path)}
  <Control {path} label={labelOf(path, prefix)} />
{/each}
