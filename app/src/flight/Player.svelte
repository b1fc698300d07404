<!-- Plays, scrubs and stops the flight. -->
<script lang="ts">
  import { Clapperboard, Pause, Play, Square } from '@lucide/svelte';
  import { onMount } from 'svelte';
  import Control from '../controls/Control.svelte';
  import { scene } from '../state/scene.svelte';
  import OnDemand from '../workspace/OnDemand.svelte';

  const TICK_MS = 100;
  let isFilming = $state(false);
  const share = $derived(scene.flight.share ?? 0);
  const time = $derived(`${(share * scene.number('flight.seconds')).toFixed(1)} s`);
  const hasCameras = $derived(
    (scene.state?.cameras.filter(Boolean).length ?? 0) +
      (scene.state?.objects.filter(({ kind }) => kind === 'camera').length ?? 0) >
      1,
  );
  const fly = (rest: string) => scene.ask({ type: 'line', line: `fly ${rest}` });

  onMount(() => {
    const timer = setInterval(() => scene.flight.is_playing && scene.engine.passOnEvents(), TICK_MS);
    return () => clearInterval(timer);
  });
</script>

<section class="card" aria-label="Flight">
  <div class="row">
    <button
      class="button strong play"
      aria-label={scene.flight.is_playing ? 'Pause the flight' : 'Play the flight'}
      onclick={() => fly(scene.flight.is_playing ? 'pause' : 'play')}
    >
      {#if scene.flight.is_playing}<Pause />Pause{:else}<Play />Play{/if}
    </button>
    <button
      class="button"
      aria-label="Stop the flight"
      data-hint="Go back to your own view."
      onclick={() => fly('stop')}
    >
      <Square />Stop
    </button>
    <input
      type="range"
      min="0"
      max="1"
      step="0.002"
      aria-label="Moment of the flight"
      aria-valuetext={time}
      value={share}
      oninput={({ currentTarget }) => fly(`to ${currentTarget.value}`)}
    />
    <span class="caption">{time}</span>
    <button
      class="button small"
      aria-pressed={scene.value('flight.route') === 'cameras'}
      disabled={!hasCameras}
      data-hint="Fly through your saved views, and any camera objects. It takes two or more."
      onclick={() => fly('through the cameras')}
    >
      Through my cameras
    </button>
    <button
      class="button small"
      data-hint="Save the flight as a video."
      onclick={() => (void fly('pause'), (isFilming = true))}
    >
      <Clapperboard />Video
    </button>
  </div>
  <div class="row dials">
    <Control path="flight.seconds" label="Length" />
    <Control path="flight.height" />
    <Control path="flight.sun_turn" label="Sun turns" />
    <Control path="flight.sun_rise" label="Sun climbs" />
  </div>
</section>
{#if isFilming}<OnDemand name="Video" onclose={() => (isFilming = false)} />{/if}

<style>
  section {
    position: absolute;
    inset: auto 12px 12px;
    display: grid;
    gap: 4px;
    max-width: 680px;
    margin-inline: auto;
    padding: 8px 12px 4px;
  }

  .play {
    width: 80px;
  }

  .row {
    flex-wrap: wrap;
    gap: 4px 8px;
    align-items: center;
  }

  .dials {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(124px, 1fr));
    gap: 0 16px;
  }

  input {
    flex: 1;
    width: 60px;
  }

  span {
    width: 42px;
    font-variant-numeric: tabular-nums;
  }

  /* They would hide most of a phone's picture. */
  @media (width < 720px) {
    .dials {
      display: none;
    }

    section {
      padding-bottom: 8px;
    }
  }
</style>
