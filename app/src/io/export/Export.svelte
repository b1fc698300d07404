<!-- Chooses an export, says what to do with it, and shows how it passed its checks. -->
<script lang="ts">
  import { CircleX } from '@lucide/svelte';
  import { onMount } from 'svelte';
  import { forecasterOf, type Forecaster } from '../../engine/forecaster';
  import { messageOf } from '../../errors';
  import { ICONS, MAPS, PLANT_DETAILS, TARGETS } from '../../generated/targets';
  import { download } from '../download';
  import { scene } from '../../state/scene.svelte';
  import { workspace } from '../../state/workspace.svelte';
  import Findings from './Findings.svelte';
  import PrintFields from './PrintFields.svelte';
  import { exporter } from './exporter.svelte';
  import { capitalised, decimal, length } from './figures';
  import { outlookOf, type Target } from './forecast';
  import { foreseen, printOptions, usualPrint, type PrintChoices } from './print';
  import { run, type Manifest, type ExportOptions, type Progress } from '../jobs';

  /** What to offer of a target that takes any size. */
  const USUAL_SIZES = [257, 513, 1025, 2049, 4097, 8193];
  const USUAL_TEXTURE_SIZES = [256, 512, 1024, 2048, 4096, 8192];
  /** The same format as `tif`. */
  const OTHER_SPELLING = 'tiff';

  /** Only what the user chose for this target. A field that was emptied holds null. */
  interface Choices {
    size?: number;
    extension?: string;
    tiles?: number;
    textureSize?: number | null;
    error?: number | null;
    plants?: number | null;
    plantDetail?: string;
    hasBackdrop?: boolean;
    maps: string[];
    isInstanced: boolean;
    print: PrintChoices;
  }

  const noChoices = (): Choices => ({ maps: [], isInstanced: true, print: usualPrint() });

  let dialog: HTMLDialogElement;
  let target = $state.raw<Target>(TARGETS[0]);
  let choices = $state(noChoices());
  let forecaster = $state.raw<Forecaster>();
  let progress = $state<Progress>();
  let result = $state.raw<{ manifest: Manifest; bytes: number }>();
  let error = $state('');
  let stop = new AbortController();

  const isScene = $derived(target.plants !== null);
  const canPrint = $derived(target.prints !== 'never');
  const takesAnySize = $derived(target.listed_sides.length === 0);
  const sizes = $derived(
    takesAnySize ? USUAL_SIZES.filter((size) => size <= target.largest_size) : target.listed_sides,
  );
  const extensions = $derived(target.extensions.filter((each) => each !== OTHER_SPELLING));
  const extension = $derived(choices.extension ?? extensions[0]);
  /** A heightmap has no pictures to size until a map is ticked. */
  const hasTextures = $derived(isScene || choices.maps.length > 0);
  const stem = $derived(workspace.name.replace(/[\\/:]/g, '-').trim() || 'landscape');
  const ending = $derived(`-${target.name}.zip`);
  const options: ExportOptions = $derived({
    target: target.name,
    name: `${stem}${target.suffix}.${extension ?? 'zip'}`,
    size: choices.size,
    texture_size: (hasTextures ? choices.textureSize : null) ?? undefined,
    maps: [...choices.maps],
    tiles: choices.tiles ? [choices.tiles, choices.tiles] : undefined,
    max_error: choices.error ?? undefined,
    plants: choices.plants ?? undefined,
    plant_detail: choices.plantDetail,
    backdrop: choices.hasBackdrop,
    no_instancing: !choices.isInstanced,
    print: canPrint ? printOptions(choices.print) : undefined,
  });
  const { forecast, refusal } = $derived(forecaster ? outlookOf(forecaster, target, options) : {});
  // If the plan could not be fetched, pressing the button tries again.
  const canStart = $derived(forecaster ? !refusal : Boolean(error));

  function forgetOutcome() {
    result = undefined;
    if (forecaster) error = '';
  }

  function choose(chosen: Target) {
    target = chosen;
    choices = noChoices();
    forgetOutcome();
  }

  async function write(event: SubmitEvent) {
    event.preventDefault();
    stop = new AbortController();
    progress = ['Starting', 0];
    result = undefined;
    error = '';
    try {
      const job = {
        type: 'export',
        scene: await scene.engine.parts(),
        options,
        query: location.search,
      } as const;
      const { manifest, zip } = await run(job, stop.signal, (news) => (progress = news));
      result = { manifest, bytes: zip.length };
      if (manifest.ok) await download('the export', ending, async () => zip);
    } catch (cause) {
      if (!stop.signal.aborted) error = `Nothing was saved: ${messageOf(cause)}.`;
    }
    progress = undefined;
    if (!forecaster) await readScene();
  }

  async function readScene() {
    try {
      const fresh = await forecasterOf((await scene.engine.parts()).json);
      forecaster?.free();
      forecaster = fresh;
    } catch (cause) {
      error ||= `The exporter could not be loaded: ${messageOf(cause)}.`;
    }
  }

  // A script may change the scene while the dialog is open.
  const revision = $derived(scene.state?.revision);
  $effect(() => {
    if (revision !== undefined) void readScene();
  });

  onMount(() => {
    dialog.showModal();
    return () => stop.abort();
  });
</script>

<dialog class="card" aria-label="Export" bind:this={dialog} onclose={() => (exporter.isOpen = false)}>
  <form novalidate onsubmit={write}>
    <h2>Export</h2>
    <fieldset class="shelf" aria-label="Target" disabled={Boolean(progress)}>
      {#each TARGETS as each (each.name)}
        {const Icon = $derived(ICONS[each.icon])}
        <button type="button" class="tile" aria-pressed={target === each} onclick={() => choose(each)}>
          <span class="pebble"><Icon /></span>{each.title}
        </button>
      {/each}
    </fieldset>
    <div class="scrolled">
      <p class="caption about">{target.about}</p>
      <fieldset class="fields" aria-label="Options" disabled={Boolean(progress)} oninput={forgetOutcome}>
        {#if canPrint}
          <PrintFields bind:choices={choices.print} isAlwaysPrint={target.prints === 'always'} />
        {/if}
        <label>
          Samples a side
          <select class="field" bind:value={choices.size}>
            <option value={undefined}>{takesAnySize ? 'As in the scene' : 'Nearest to the scene'}</option>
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
            Greatest mesh error, m
            <input
              class="field"
              type="number"
              min="0"
              step="any"
              placeholder={forecast?.print ? 'To suit the print' : '0.2% of the relief'}
              bind:value={choices.error}
            />
          </label>
        {/if}
        {#if target.takes_maps}
          <label>
            Tiles
            <select class="field" bind:value={choices.tiles}>
              <option value={undefined}>One piece</option>
              {#each [2, 4, 8, 16] as count (count)}<option value={count}>{count} × {count}</option>{/each}
            </select>
          </label>
        {/if}
        {#if target.takes_texture_size}
          <label>
            Texture size, px
            <input
              class="field"
              type="number"
              min="0"
              list="texture-sizes"
              disabled={!hasTextures}
              placeholder={hasTextures ? String(forecast?.texture_size ?? '') : 'Tick a map first'}
              bind:value={choices.textureSize}
            />
          </label>
          <datalist id="texture-sizes">
            <!-- A heightmap's maps share their edges, as its tiles do. -->
            {#each isScene ? USUAL_TEXTURE_SIZES : USUAL_SIZES.slice(0, -1) as size (size)}
              <option value={size}></option>
            {/each}
          </datalist>
        {/if}
        {#if target.takes_maps}
          <div class="ticks" role="group" aria-label="Maps">
            <span class="name">Maps</span>
            {#each MAPS as map (map)}
              <label><input type="checkbox" value={map} bind:group={choices.maps} />{capitalised(map)}</label>
            {/each}
          </div>
        {/if}
        {#if isScene}
          <label>
            Most plants
            <input
              class="field"
              type="number"
              min="0"
              placeholder={forecast && decimal(forecast.plants, 0)}
              bind:value={choices.plants}
            />
          </label>
          <label>
            Plant detail
            <select
              class="field"
              value={choices.plantDetail ?? 'medium'}
              onchange={(event) => (choices.plantDetail = event.currentTarget.value)}
            >
              {#each PLANT_DETAILS as each (each)}<option value={each}>{capitalised(each)}</option>{/each}
            </select>
          </label>
          <div class="ticks beside">
            <label>
              <input type="checkbox" bind:checked={choices.hasBackdrop} />Backdrop
              <span class="caption">(the land out to the horizon)</span>
            </label>
            {#if target.takes_no_instancing}
              <label>
                <input type="checkbox" bind:checked={choices.isInstanced} />Instance the plants
                <span class="caption">(not every importer can)</span>
              </label>
            {/if}
          </div>
        {/if}
      </fieldset>
      {#if refusal || error}
        <p class="fault" role="alert">
          <CircleX /><span>{refusal ?? error}</span>
          {#if forecast?.better_size}
            {const size = $derived(forecast.better_size)}
            <button type="button" class="button small" onclick={() => (choices.size = size)}>
              Use {size}
            </button>
          {/if}
        </p>
      {:else if result}
        <Findings {...result} />
      {:else if forecast?.print}
        <p role="status">The print will be {foreseen(forecast.print)}.</p>
      {/if}
      {#if result?.manifest.ok !== false}
        <section class="next" aria-labelledby="export-next">
          <h3 id="export-next">{result ? 'What to do next' : 'After the export'}</h3>
          <p>
            Unzip <b>{stem}{ending}</b>{target.extensions.length === 0 ? ' into a folder' : ''}. {target.next}
          </p>
        </section>
      {/if}
    </div>
    <div class="buttons">
      {#if progress}
        <button type="button" class="button" onclick={() => stop.abort()}>Stop</button>
        <label class="busy"><progress></progress>{progress[0]}…</label>
      {:else}
        <button class="button strong" disabled={!canStart}>Export and check</button>
        <button type="button" class="button" onclick={() => dialog.close()}>Back to the studio</button>
        {#if forecast?.has_land}
          <span class="caption land">
            {forecast.sides.join(' × ')} samples, {length(Math.max(...forecast.cell_m))} apart
          </span>
        {/if}
      {/if}
    </div>
  </form>
</dialog>

<style>
  dialog.card {
    /* The shelf stays where it is, however much comes beneath it. */
    --top: max(12px, 50dvh - 340px);

    width: 688px;
    max-height: none;
    margin-block: var(--top) auto;
    padding: 0;
  }

  form {
    display: flex;
    flex-direction: column;
    gap: 10px;
    max-height: calc(100dvh - var(--top) - 12px);
    padding: 18px 26px;
  }

  /* The padding is room for focus rings. */
  .scrolled {
    display: grid;
    gap: 10px;
    min-height: 120px;
    margin: -4px;
    padding: 4px;
    overflow-y: auto;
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
    justify-content: space-between;
    padding: 6px;
    border-radius: var(--radius-large);
    background: var(--stone);
  }

  /* All the targets keep to one row. */
  .shelf .tile {
    width: 68px;
  }

  .about {
    min-height: 2.7em;
  }

  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(140px, 1fr));
    gap: 10px;
  }

  label,
  .name {
    font-size: var(--small);
    font-weight: 550;
  }

  input::placeholder {
    color: var(--ink-soft);
    font-weight: 400;
  }

  .field:disabled {
    opacity: 0.6;
  }

  label .caption {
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

  .ticks.beside {
    grid-column: span 2;
    align-content: end;
    gap: 0 16px;
  }

  .beside label {
    min-height: 24px;
  }

  .busy {
    gap: 10px;
    margin-left: 6px;
  }

  .fault {
    display: flex;
    gap: 8px;
    align-items: center;
    padding: 8px 14px;
    border: 1px solid var(--accent);
    border-radius: var(--radius);
    color: var(--accent);
    overflow-wrap: anywhere;
  }

  .fault span {
    flex: 1;
  }

  .next {
    margin-top: 2px;
    overflow-wrap: anywhere;
  }

  h3 {
    margin-bottom: 2px;
    font-size: 15px;
  }

  b {
    font-weight: 600;
  }

  .land {
    margin-left: auto;
  }

  .buttons {
    align-items: center;
    margin-top: 4px;
  }
</style>
