<!-- The main terrain's rivers and lakes, and ways to go and see them. -->
<script lang="ts">
  import Controls from '../controls/Controls.svelte';
  import { pathsIn, titled } from '../parameters';
  import { scene } from '../state/scene.svelte';

  const SIGHTS = ['river', 'stream', 'waterfall', 'lake'];

  const paths = $derived(
    pathsIn('rivers').filter((path) => path !== 'rivers.surveyed_lakes' || scene.state?.source),
  );
</script>

<Controls {paths} />
<p class="caption">Stand by the</p>
<div class="buttons">
  {#each SIGHTS as sight (sight)}
    <button
      class="button small"
      data-hint="Stand on the bank of the finest {sight}."
      onclick={() => scene.run(`camera stand at ${sight}`)}
    >
      {titled(sight)}
    </button>
  {/each}
  <button
    class="button small"
    data-hint="Fly down the largest river. You can then save the flight as a video."
    onclick={() => scene.run('fly along the river')}
  >
    Fly along the river
  </button>
</div>
