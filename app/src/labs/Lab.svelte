<!-- The panel that holds a Lab's controls. -->
<script lang="ts">
  import { toasts } from '../state/toasts.svelte';
  import type { Lab } from '../state/workspace.svelte';

  const { lab }: { lab: Lab } = $props();
  let labs = $state.raw<typeof import('./lazy-labs')>();
  const Controls = $derived(labs?.[lab]);

  void toasts.attempt('fetch the Lab', async () => (labs = await import('./lazy-labs')));
</script>

<aside aria-label="{lab} Lab">
  {#if Controls}<Controls />{/if}
</aside>

<style>
  aside {
    grid-area: side;
    width: 312px;
    padding: 2px 10px;
    overflow: hidden auto;
  }

  @media (width < 720px) {
    aside {
      width: auto;
    }
  }
</style>
