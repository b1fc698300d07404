<!-- The sun of a date, a time and a place. -->
<script lang="ts">
  import { scene } from '../state/scene.svelte';
  import { workspace } from '../state/workspace.svelte';

  const time = $derived(scene.value('sky.time') as string | null);
  let clock = $state(`${new Date().toISOString().slice(0, 10)}T18:00`);
  /** In hours ahead of UTC. */
  let offset = $state(0);
  let latitude = $state(46);
  let longitude = $state(8);
  /** Whether the land knows where it lies. */
  let isPlaced = $state(false);

  $effect(() => {
    if (time) {
      const [, day = '', sign, hours, minutes] = /^(.{16}).*([+-])(\d\d):(\d\d)$/.exec(time) ?? [];
      [clock, offset] = [day, Number(`${sign}1`) * (Number(hours) + Number(minutes) / 60)];
      [latitude, longitude] = [scene.number('sky.latitude'), scene.number('sky.longitude')];
    }
  });

  void scene.engine.request({ type: 'line', line: 'get lat_lon at 0 0' }).then(({ value }) => {
    isPlaced = Array.isArray(value);
    if (Array.isArray(value)) [latitude, longitude] = value as unknown as [number, number];
    if (!time) offset = Math.round(longitude / 15);
  });

  function line(): string {
    const minutes = Math.round(Math.abs(offset) * 60);
    const zone = `${offset < 0 ? '-' : '+'}${Math.floor(minutes / 60)}:${minutes % 60}`;
    return `sky time=${clock}${zone}${isPlaced ? '' : ` latitude=${latitude} longitude=${longitude}`}`;
  }

  async function filmDay() {
    if (!(await scene.run(line())).ok) return;
    // The flight's own controls show only outside a Lab.
    workspace.leaveLab('apply');
    await scene.run('fly through the day');
  }
</script>

<form onchange={() => clock && scene.run(line())} onsubmit={(event) => event.preventDefault()}>
  <label class="setting" data-hint="The date, and the time on a clock at the place.">
    Time <input class="field" type="datetime-local" required bind:value={clock} />
  </label>
  <label class="setting" data-hint="How far that clock is ahead of UTC. Summer time adds an hour.">
    Hours from UTC <input class="field" type="number" min="-12" max="14" step="0.25" bind:value={offset} />
  </label>
  {#if !isPlaced}
    <label class="setting" data-hint="Degrees north. This land has no place of its own.">
      Latitude <input class="field" type="number" min="-90" max="90" step="any" bind:value={latitude} />
    </label>
    <label class="setting" data-hint="Degrees east of Greenwich.">
      Longitude <input class="field" type="number" min="-180" max="180" step="any" bind:value={longitude} />
    </label>
  {/if}
</form>
<div class="row">
  <button class="button small" aria-pressed={time !== null} onclick={() => scene.run(line())}>
    Use this sun
  </button>
  <button
    class="button small"
    data-hint="Watch that day pass. You can then save it as a video."
    onclick={filmDay}
  >
    Play the day
  </button>
</div>

<style>
  input {
    width: 210px;
  }

  [type='number'] {
    width: 84px;
  }

  .row {
    gap: 6px;
    margin-top: 6px;
  }
</style>
