<!-- Memory dots: an empty one keeps the present camera or sky, and a full one brings its own back. -->
<script lang="ts">
  import type { Remembered } from '../generated/api';
  import { titled } from '../parameters';
  import { scene } from '../state/scene.svelte';

  const { what }: { what: Remembered } = $props();
  const taken = $derived((what === 'camera' ? scene.state?.cameras : scene.state?.skies) ?? []);

  function forget(event: Event, slot: number) {
    event.preventDefault();
    event.stopPropagation();
    void scene.run(`forget ${what} ${slot}`);
  }
</script>

<div class="dots" role="group" aria-label="{titled(what)} memory">
  {#each taken as isTaken, index (index)}
    {const slot = $derived(index + 1)}
    <button
      class={{ taken: isTaken }}
      aria-label="{isTaken ? 'Recall' : 'Remember'} {what} {slot}"
      data-hint={isTaken
        ? `Go back to this ${what}. A right click, a long press or Delete empties the dot.`
        : `Keep the present ${what} in this dot.`}
      onclick={() => scene.run(`${isTaken ? 'recall' : 'remember'} ${what} ${slot}`)}
      oncontextmenu={(event) => forget(event, slot)}
      onkeydown={(event) => ['Delete', 'Backspace'].includes(event.key) && forget(event, slot)}
    ></button>
  {/each}
  <span class="caption">Saved {what === 'camera' ? 'views' : 'skies'}</span>
</div>

<style>
  .dots {
    display: grid;
    flex: none;
    grid-template-columns: repeat(var(--across, 6), 24px);
  }

  span {
    display: var(--dots-caption, block);
    grid-column: 1 / -1;
    font-size: 11px;
    text-align: center;
  }

  button {
    height: 24px;
    padding: 6px;
    border-radius: 50%;
  }

  button::after {
    display: block;
    height: 100%;
    border-radius: 50%;
    outline: 1px solid var(--line);
    background: var(--stone-sunk);
    box-shadow: var(--hollow);
    content: '';
  }

  .taken::after {
    background: radial-gradient(circle at 35% 28%, var(--ember));
    box-shadow: var(--lifted);
  }

  button:hover::after {
    scale: 1.25;
  }
</style>
