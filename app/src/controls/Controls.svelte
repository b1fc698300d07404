<!-- The controls for several parameters. -->
<script lang="ts">
  import { declared, titled, type Path } from '../parameters';
  import Control from './Control.svelte';

  interface Props {
    paths: Path[];
    /** Dropped from the front of each control's name, where a title already says it. */
    prefix?: string;
  }

  const { paths, prefix = '' }: Props = $props();
</script>

{#each paths as path (path)}
  <Control {path} label={titled(declared(path).name.replace(prefix, ''))} />
{/each}
