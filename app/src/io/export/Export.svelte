<!-- Chooses an export, and shows how it passed its checks. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { ICONS, MAPS, MOST_PLANTS, TARGETS } from '../../generated/targets';
  import { save } from '../download';
  import { scene } from '../../state/scene.svelte';
  import { workspace } from '../../state/workspace.svelte';
  import Findings from './Findings.svelte';
  import { exporter } from './exporter.svelte';
  import { run, type Manifest, type ExportOptions, type Progress } from '../jobs';

  type Target = (typeof TARGETS)[number];

  /** What to offer of a target that takes any size. */
  const USUAL_SIZES = [257, 513, 1025, 2049, 4097, 8193];
  /** The same format as `tif`. */
  const OTHER_SPELLING = 'tiff';

  let dialog: HTMLDialogElement;
  let target = $state.raw<Target>(TARGETS[0]);
  /** Only what the user chose for this target. */
  let choices = $state<{
    size?: number;
    extension?: string;
    tiles?: number;
    error?: number;
    plants?: number;
  }>({});
  let maps = $state<string[]>([]);
  let isInstanced = $state(true);
  let progress = $state<Progress>();
  let manifest = $state.raw<Manifest>();
  let error = $state('');
  let stop = new AbortController();

  const takesAnySize = $derived(target.listed_sides.length === 0);
  const sizes = $derived(
    takesAnySize ? USUAL_SIZES.filter((size) => size <= target.largest_size) : target.listed_sides,
  );
  const extensions = $derived(target.extensions.filter((each) => each !== OTHER_SPELLING));
  const extension = $derived(choices.extension ?? extensions[0]);

  function choose(chosen: Target) {
    target = chosen;
    choices = {};
    maps = [];
    isInstanced = true;
    manifest = undefined;
    error = '';
  }

  async function write(event: SubmitEvent) {
    event.preventDefault();
    const { size, tiles, plants } = choices;
    const stem = workspace.name.replace(/[\\/:]/g, '-').trim() || 'landscape';
    const options: ExportOptions = {
      target: target.name,
      name: `${stem}${target.suffix}.${extension ?? 'zip'}`,
      size,
      maps: [...maps],
      tiles: tiles ? [tiles, tiles] : undefined,
      max_error: choices.error ?? undefined,
      plants: plants ?? undefined,
      no_instancing: !isInstanced,
    };
    stop = new AbortController();
    progress = ['Starting', 0];
    manifest = undefined;
    error = '';
    try {
      const job = {
        type: 'export',
        scene: await scene.engine.parts(),
        options,
        query: location.search,
      } as const;
      const archive = await run(job, stop.signal, (news) => (progress = news));
      manifest = archive.manifest;
      await save(
        'the export',
        archive.isZip ? `-${target.name}.zip` : `${target.suffix}.${extension}`,
        async () => archive.bytes,
      );
    } catch (cause) {
      if (!stop.signal.aborted)
        error = `Nothing was saved: ${cause instanceof Error ? cause.message : cause}`;
    }
    progress = undefined;
  }

  onMount(() => {
    dialog.showModal();
    return () => stop.abort();
  });
</script>

<dialog class="card" aria-label="Export" bind:this={dialog} onclose={() => (exporter.isOpen = false)}>
  <form onsubmit={write}>
    <h2>Export</h2>
    <fieldset class="shelf" aria-label="Target" disabled={Boolean(progress)}>
      {#each TARGETS as each (each.name)}
        {const Icon = $derived(ICONS[each.icon])}
        <button type="button" class="tile" aria-pressed={target === each} onclick={() => choose(each)}>
          <span class="pebble"><Icon /></span>{each.title}
        </button>
      {/each}
    </fieldset>
    <p class="caption about">{target.about}</p>
    <fieldset class="fields" aria-label="Options" disabled={Boolean(progress)}>
      <label>
        Samples a side
        <select class="field" bind:value={choices.size}>
          <option value={undefined}>
            {takesAnySize ? 'As in the scene' : 'Nearest to the scene’s'}
          </option>
          {#each sizes as size (size)}<option value={size}>{size}</option>{/each}
        </select>
      </label>
      {#if extensions.length > 1}
        <label>
          Format
          <select
            class="field"
            value={extension}
            onchange={(event) => (choices.extension = event.currentTarget.value)}
          >
            {#each extensions as each (each)}<option value={each}>{each.toUpperCase()}</option>{/each}
          </select>
        </label>
      {/if}
      {#if target.is_mesh}
        <label>
          Greatest error, m
          <input
            class="field"
            type="number"
            min="0.001"
            step="any"
            placeholder="0.2% of the relief"
            bind:value={choices.error}
          />
        </label>
      {/if}
      {#if target.takes_tiles_and_maps}
        <label>
          Tiles
          <select class="field" bind:value={choices.tiles}>
            <option value={undefined}>One piece</option>
            {#each [2, 4, 8, 16] as count (count)}<option value={count}>{count} × {count}</option>{/each}
          </select>
        </label>
        <div class="ticks" role="group" aria-label="Maps">
          {#each MAPS as map (map)}<label>
              <input type="checkbox" value={map} bind:group={maps} />{map}
            </label>{/each}
        </div>
      {/if}
      {#if target.plants !== null}
        <label>
          Most plants
          <input
            class="field"
            type="number"
            min="0"
            max={MOST_PLANTS}
            placeholder="as many as suit it"
            bind:value={choices.plants}
          />
        </label>
      {/if}
      {#if target.takes_no_instancing}
        <div class="ticks">
          <label>
            <input type="checkbox" bind:checked={isInstanced} />Instance the plants, which not every importer
            reads
          </label>
        </div>
      {/if}
    </fieldset>
    {#if manifest}<Findings {manifest} />{/if}
    {#if error}<p class="fault" role="alert">{error}</p>{/if}
    <div class="buttons">
      {#if progress}
        <button type="button" class="button" onclick={() => stop.abort()}>Stop</button>
        <label class="busy"><progress></progress>{progress[0]}…</label>
      {:else}
        <button class="button strong">Export and check</button>
        <button type="button" class="button" onclick={() => dialog.close()}>Back to the studio</button>
      {/if}
    </div>
  </form>
</dialog>

<style>
  dialog.card {
    width: 596px;
    margin-top: max(12px, 50dvh - 290px);
    padding-block: 18px;
  }

  form {
    display: grid;
    gap: 10px;
  }

  h2 {
    font-size: 20px;
  }

  fieldset {
    min-width: 0;
    padding: 0;
    border: 0;
  }

  .shelf {
    display: flex;
    flex-wrap: wrap;
    padding: 6px;
    border-radius: var(--radius-large);
    background: var(--stone);
  }

  .about {
    min-height: 2.7em;
  }

  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(120px, 1fr));
    gap: 10px;
  }

  label {
    font-size: var(--small);
    font-weight: 550;
  }

  input::placeholder {
    color: var(--ink-soft);
    font-weight: 400;
  }

  .ticks,
  .ticks label,
  .busy {
    display: flex;
    gap: 5px;
    align-items: center;
  }

  .ticks {
    flex-wrap: wrap;
    grid-column: 1 / -1;
    gap: 4px 16px;
  }

  .busy {
    gap: 10px;
    margin-left: 6px;
  }

  .fault {
    color: var(--accent);
    overflow-wrap: anywhere;
  }

  .buttons {
    margin-top: 4px;
  }
</style>
