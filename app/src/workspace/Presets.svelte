<!-- Presets for whatever is being worked on. -->
<script lang="ts">
  import { Dices } from '@lucide/svelte';
  import { finishes, growths, landforms, looks, materials, places, skies } from '../state/presets';
  import { scene } from '../state/scene.svelte';
  import { workspace } from '../state/workspace.svelte';

  const BY_CONTEXT = {
    Create: [places, landforms],
    Draw: [places, landforms],
    Terrain: [landforms, places],
    Edit: [materials, growths],
    Material: [materials],
    Plants: [growths],
    'Sky & Fog': [skies, looks],
    Sky: [skies, looks],
    Map: [materials, looks],
  };
  const collections = $derived.by(() => {
    const usual = BY_CONTEXT[workspace.lab ?? workspace.palette];
    if (workspace.lab || workspace.palette === 'Sky & Fog') return usual;
    if (scene.owners('finish').length > 0) return [finishes, usual[0] ?? places];
    return scene.owners('terrain').length > 0 ? [landforms, materials] : usual;
  });
  const context = $derived(collections.map(({ title }) => title).join());
  let chosen = $state({ context: '', index: 0 });
  const collection = $derived(collections[chosen.context === context ? chosen.index : 0] ?? places);
</script>

<aside aria-label="Presets" data-tour="presets">
  <div class="head">
    {#each collections as { title }, index (title)}
      <button
        aria-pressed={title === collection.title}
        data-hint="Show presets of this kind."
        onclick={() => (chosen = { context, index })}
      >
        {title}
      </button>
    {/each}
  </div>
  <div class="cards">
    {#each collection.presets as { title, hint, thumbnail, choose, isCurrent } (thumbnail)}
      <button class="preset" aria-current={isCurrent()} data-hint={hint} onclick={choose}>
        <img src={scene.thumbnail(thumbnail)} alt="" />
        <span>{title}</span>
      </button>
    {/each}
  </div>
  <button class="button dice" data-hint={collection.randomHint} onclick={collection.randomise}>
    <Dices />Dice
  </button>
</aside>

<style>
  aside {
    display: flex;
    flex-direction: column;
    grid-area: presets;
    width: clamp(146px, 10.5vw, 200px);
  }

  .head {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 0 10px 3px;
  }

  .head button {
    min-height: 24px;
    border-bottom: 2px solid transparent;
    color: var(--ink-soft);
    font: 13.5px var(--serif);
  }

  .head [aria-pressed='true'] {
    border-color: var(--accent);
    color: var(--ink);
  }

  .dice {
    margin: 4px 10px 0;
  }

  .cards {
    display: grid;
    flex: 1;
    grid-auto-rows: minmax(52px, 100px);
    gap: 6px;
    min-height: 0;
    padding: 4px 10px 2px;
    overflow-y: auto;
  }

  .preset {
    position: relative;
    overflow: hidden;
    border-radius: var(--radius);
    background: var(--night);
    box-shadow: var(--lifted);
  }

  [aria-current='true'] {
    box-shadow: 0 0 0 2px var(--accent);
  }

  img {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    object-fit: cover;
    transition: scale var(--quick);
  }

  .preset:hover img {
    scale: 1.08;
  }

  span {
    position: absolute;
    inset: auto 0 0;
    padding: 10px 7px 2px;
    background: linear-gradient(transparent, var(--scrim));
    color: var(--on-scrim);
    font-size: var(--small);
    font-weight: 600;
    text-align: left;
  }

  @media (width < 720px) or ((width < 1000px) and (orientation: portrait)) {
    aside {
      flex-direction: row;
      align-items: center;
      width: auto;
    }

    .head {
      flex-direction: column;
      align-items: start;
      padding: 0 0 0 10px;
    }

    .cards {
      grid-auto-columns: max(92px, 15vw);
      grid-auto-flow: column;
      grid-auto-rows: max(48px, 9vw);
      margin-left: 6px;
      padding: 4px;
      overflow: auto hidden;
    }

    .dice {
      margin: 0 8px 0 6px;
    }
  }
</style>
