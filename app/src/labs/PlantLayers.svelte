<!-- The user's own layers: adding one, switching between them, and their rules. -->
<script lang="ts">
  import { chooseLayout, chooseModel } from '../io/open';
  import ObjectList from '../objects/ObjectList.svelte';
  import { scene } from '../state/scene.svelte';
  import LayerRules from './LayerRules.svelte';

  const layers = $derived(scene.state?.objects.filter(({ kind }) => kind === 'layer') ?? []);
</script>

<div class="buttons">
  <button
    class="button small"
    data-hint="Plant copies of a glTF or OBJ model of your own."
    onclick={() => chooseModel('add layer')}
  >
    Add a model
  </button>
  <button
    class="button small"
    data-hint="Strew rocks or flowers under your own rules."
    onclick={() => scene.run('add layer')}
  >
    Add rocks
  </button>
  <button
    class="button small"
    data-hint="Place plants at the points of a CSV, JSON or .f32 file, such as burysu scatter writes."
    onclick={chooseLayout}
  >
    Add a layout
  </button>
</div>
<ObjectList objects={layers} rows={4} />
{#if scene.owners('layer').length > 0}
  <div class="buttons">
    <button
      class="button small"
      data-hint="Show this layer, and hide the others."
      onclick={() => scene.run('solo')}
    >
      Show alone
    </button>
    <button class="button small" data-hint="Take this layer away." onclick={() => scene.run('remove')}>
      Remove
    </button>
  </div>
{/if}
<LayerRules />

<style>
  .buttons {
    margin-block: 3px 6px;
  }
</style>
