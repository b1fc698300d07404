<!-- Asks for real land: by its place, or as a folder of tiles. Nothing is fetched until the user says so. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { chooseFolder, openPlace } from '../open';
  import { importer } from './importer.svelte';

  const [latitude, longitude, ...rest] = untrack(() => importer.place?.split(',') ?? []);
  let centre = $state(longitude ? `${latitude},${longitude}` : '');
  let width = $state(rest.join() || '12km');
  let server = $state('');
  let isBusy = $state(false);
  let error = $state<string>();
  const close = () => (importer.place = undefined);

  async function fetchLand(event: SubmitEvent) {
    event.preventDefault();
    isBusy = true;
    error = await openPlace(`${centre},${width}`, server.trim()).finally(() => (isBusy = false));
    if (!error) close();
  }
</script>

<dialog class="card" open aria-label="Real land" onkeydown={({ key }) => key === 'Escape' && close()}>
  <form onsubmit={fetchLand}>
    <h2>Real land</h2>
    <label data-hint="In degrees. South and west are negative.">
      Latitude, longitude
      <input
        class="field"
        required
        placeholder="46.56, 7.96"
        bind:value={centre}
        {@attach (input) => input.focus()}
      />
    </label>
    <label>Width<input class="field" required bind:value={width} /></label>
    <label data-hint="Another server of Terrarium tiles, with z, x and y in braces in its address.">
      Tile server
      <input
        class="field"
        placeholder="Terrain Tiles on AWS"
        pattern={String.raw`https?://(?=.*\{z\})(?=.*\{x\})(?=.*\{y\}).+`}
        bind:value={server}
      />
    </label>
    <p class="caption">The heights come over the internet, so that server learns which place you ask for.</p>
    {#if error}<p class="caption fault" role="alert">{error}</p>{/if}
    <button class="button strong" disabled={isBusy}>Fetch the land</button>
    <button class="button" type="button" onclick={() => (close(), chooseFolder())}>
      Use a folder of my own tiles
    </button>
    <button class="button" type="button" onclick={close}>Not now</button>
  </form>
</dialog>

<style>
  dialog.card {
    position: fixed;
    inset: 50px 10px auto auto;
    z-index: 3;
    width: min(310px, 100vw - 20px);
    padding: 12px 16px;
  }

  form {
    display: flex;
    flex-direction: column;
    gap: 8px;
  }

  label {
    font-size: var(--small);
    font-weight: 550;
  }

  .fault {
    color: var(--accent);
    overflow-wrap: anywhere;
  }
</style>
