<!-- The top bar's three flights. -->
<script lang="ts">
  import { MountainSnow, Orbit, Route } from '@lucide/svelte';
  import { scene } from '../state/scene.svelte';

  const FLIGHTS = [
    ['orbit', Orbit, 'Orbit the scene'],
    ['mountains', MountainSnow, 'Fly over the mountains'],
    ['valley', Route, 'Fly through the valley'],
  ] as const;
</script>

<div class="row" role="group" aria-label="Flights">
  <span class="caption">Fly</span>
  {#each FLIGHTS as [route, Icon, line] (route)}
    <button
      class="button round"
      aria-label={line}
      aria-pressed={scene.isFlying && scene.value('flight.route') === route}
      data-hint="{line}. You can then save the flight as a video."
      onclick={() => scene.run(line.toLowerCase())}
    >
      <Icon />
    </button>
  {/each}
</div>

<style>
  div {
    gap: 5px;
    align-items: center;
    margin-left: 22px;
  }

  @media (width < 720px) {
    div {
      margin: 0 2px 0 0;
    }
  }
</style>
