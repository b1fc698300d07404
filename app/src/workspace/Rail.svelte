<!-- Presets for whatever is being worked on. -->
<script lang="ts">
  import { Dices } from '@lucide/svelte';
  import { materials, places, skies } from '../state/presets';
  import { scene } from '../state/scene.svelte';
  import { workspace } from '../state/workspace.svelte';

  const BY_CONTEXT = {
    Create: places,
    Terrain: places,
    Edit: materials,
    Material: materials,
    'Sky & Fog': skies,
    Sky: skies,
  };
  const collection = $derived(BY_CONTEXT[workspace.lab ?? workspace.palette]);
</script>

<aside aria-label="Presets">
  <div class="head">
    <h2>{collection.title}</h2>
    <button
      class="key round"
      aria-label="Dice"
      data-hint={collection.diceHint}
      onclick={() => scene.run(collection.throwDice())}
    >
      <Dices />
    </button>
  </div>
  <div class="cards">
    {#each collection.presets as { title, hint, thumbnail, line, isCurrent } (line)}
      <button class="preset" aria-current={isCurrent()} data-hint={hint} onclick={() => scene.run(line)}>
        <img src={thumbnail} alt="" fetchpriority="low" />
        <span>{title}</span>
      </button>
    {/each}
  </div>
</aside>

<style>
  aside {
    display: flex;
    flex-direction: column;
    grid-area: rail;
    width: clamp(124px, 9.5vw, 190px);
  }

  .head {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 0 10px 3px;
  }

  h2 {
    font-size: 15px;
  }

  .cards {
    display: grid;
    flex: 1;
    grid-auto-rows: minmax(54px, 96px);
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
    background: linear-gradient(transparent, var(--veil));
    color: var(--on-veil);
    font-size: var(--small);
    font-weight: 600;
    text-align: left;
  }
</style>
