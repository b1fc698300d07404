<!-- How an elevation file was read. It lies beside the picture, which shows the result. A blank field is guessed. -->
<script lang="ts">
  import { X } from '@lucide/svelte';
  import { untrack } from 'svelte';
  import { declared } from '../../parameters';
  import { HEADERLESS, importer, type Attempt } from './importer.svelte';
  import Hillshade from './Hillshade.svelte';

  const READING = ['nodata', 'encoding', 'raw_size', 'byte_order', 'crs', 'place'];
  const MATERIALS = declared('material.preset').options.filter((name) => name !== 'custom');

  const { attempt }: { attempt: Attempt } = $props();
  const { upload, found } = $derived(attempt);
  const typed: Record<string, string> = $state(untrack(() => Object.fromEntries(attempt.settings)));
  let isBusy = $state(false);

  /** A centre takes the place of a crop. */
  const settings = $derived(
    Object.entries(typed).filter(([name, value]) => value.trim() && !(name === 'crop' && typed.centre)),
  );
  const box = $derived(typed.centre ? found?.crop : typed.crop?.split(',').map(Number));
  const isChanged = $derived(String(settings.toSorted()) !== String(attempt.settings.toSorted()));
  /** The settings of the last import that worked, as far as they decide the samples. */
  let reading = $state(untrack(() => readingOf(attempt)));
  const brief = (...numbers: (number | undefined)[]) =>
    found ? numbers.map((each) => Number(each?.toPrecision(6))).join() : '';

  function readingOf({ settings }: Attempt): string {
    return JSON.stringify(settings.filter(([name]) => READING.includes(name)));
  }

  async function importAgain(event: SubmitEvent) {
    event.preventDefault();
    isBusy = true;
    const next = await importer.importAgain(settings).finally(() => (isBusy = false));
    if (next && !next.error) reading = readingOf(next);
  }
</script>

{#snippet field(label: string, name: string, guess: string, hint: string)}
  <label data-hint={hint}>{label}<input class="field" placeholder={guess} bind:value={typed[name]} /></label>
{/snippet}

{#snippet choice(label: string, name: string, guess: string, options: readonly string[])}
  <label>
    {label}
    <select
      class="field"
      value={typed[name] ?? ''}
      onchange={(event) => (typed[name] = event.currentTarget.value)}
    >
      <option value="">{guess}</option>
      {#each options as option (option)}<option>{option}</option>{/each}
    </select>
  </label>
{/snippet}

<dialog
  class="card"
  open
  aria-label="Import"
  onkeydown={({ key }) => key === 'Escape' && (importer.isOpen = false)}
>
  <div class="head">
    <h2>{upload.name}</h2>
    <button class="button round quiet" aria-label="Close" onclick={() => (importer.isOpen = false)}>
      <X />
    </button>
  </div>
  <form onsubmit={importAgain}>
    <div class="sheet">
      {#if found}
        {const [columns, rows] = $derived(found.file_size)}
        <Hillshade
          {upload}
          {reading}
          size={found.file_size}
          aspect={(columns * found.cell[0]) / (rows * found.cell[1])}
          crop={box ?? []}
          oncrop={(crop) => Object.assign(typed, { crop, centre: '', width: '' })}
        />
        <p class="caption middle">
          {columns} × {rows} samples{found.tiles > 1 ? ` from ${found.tiles} tiles` : ''}. Drag a box to crop.
        </p>
      {/if}
      {#if found?.sidecars.length && found.tiles === 1}
        <p class="caption middle">With {found.sidecars.join(', ')}</p>
      {/if}
      {#each attempt.warnings as warning (warning)}<p class="caption doubt">{warning}</p>{/each}
      <div class="fields">
        {@render field(
          'Lowest, m',
          'low',
          brief(found?.low),
          'The altitude of the lowest ground that is kept.',
        )}
        {@render field(
          'Highest, m',
          'high',
          brief(found?.high),
          'The altitude of the highest ground that is kept.',
        )}
        {@render field('Across, m', 'size', brief(found?.size), 'The longer side of what is kept.')}
        {@render field(
          'Exaggeration',
          'exaggeration',
          '1',
          'Stretches the relief. The status bar still tells true heights.',
        )}
        {@render field(
          'Crop',
          'crop',
          'all',
          'The first column and row, then the width and height, in samples.',
        )}
        {@render field(
          'Reduce to',
          'resolution',
          brief(found?.resolution),
          'The most samples along the longer side.',
        )}
        {@render field(
          'Centre',
          'centre',
          found?.centre ?? 'LAT, LON',
          'The latitude and longitude of a square to keep, in place of a crop.',
        )}
        {@render field('Width', 'width', 'all', "That square's side, such as 12km.")}
        {@render choice('Material', 'material', `${found?.material ?? ''} (guess)`, MATERIALS)}
        {@render choice('Sea', 'sea', `${found?.sea ? 'yes' : 'no'} (guess)`, ['yes', 'no'])}
      </div>
      <label
        class="tick"
        data-hint="Irons out the steps of 8-bit heights. No sample moves by more than half a step."
      >
        <input
          type="checkbox"
          checked={typed.smooth === 'yes'}
          onchange={(event) => (typed.smooth = event.currentTarget.checked ? 'yes' : '')}
        />
        Smooth terraces
      </label>
      <details open={HEADERLESS.test(upload.name)}>
        <summary>How the file is read</summary>
        <div class="fields">
          {@render field(
            'Cell, m',
            'cell',
            brief(...(found?.cell ?? [])),
            'Between samples, eastwards and southwards.',
          )}
          {@render field(
            'Void value',
            'nodata',
            'as declared',
            'A stored value that means there is no data.',
          )}
          {@render field(
            'Coordinate system',
            'crs',
            'as declared',
            "A code such as EPSG:32633, or a PROJ string, in place of the file's own.",
          )}
          {#if HEADERLESS.test(upload.name)}
            {@render field(
              'Samples',
              'raw_size',
              found?.file_size.join('x') ?? 'WIDTHxHEIGHT',
              'Across and down.',
            )}
            {@render choice('Byte order', 'byte_order', 'detect', ['little', 'big'])}
          {:else}
            {@render choice('Colour tile', 'encoding', 'no', ['terrarium', 'mapbox', 'gsi'])}
          {/if}
        </div>
      </details>
      {#if found?.credit}<p class="caption">Credit: {found.credit}</p>{/if}
    </div>
    {#if attempt.error}<p class="caption fault" role="alert">{attempt.error}</p>{/if}
    <button
      class="button strong"
      disabled={isBusy || !isChanged}
      data-hint="Read the file again with these settings. Your edits stay where they are on the ground."
    >
      Import again
    </button>
  </form>
</dialog>

<style>
  dialog.card {
    position: fixed;
    inset: 50px 10px auto auto;
    z-index: 2;
    display: flex;
    flex-direction: column;
    width: min(310px, 100vw - 20px);
    max-height: calc(100dvh - 98px);
    padding: 8px 0 12px;
  }

  .head {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 0 8px 4px 16px;
  }

  h2 {
    overflow: hidden;
    line-height: 1.5;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  form,
  .sheet {
    display: flex;
    flex-direction: column;
    gap: 8px;
    min-height: 0;
  }

  .sheet {
    padding: 2px 16px 4px;
    overflow-y: auto;
  }

  form > :not(.sheet) {
    flex: none;
    margin-inline: 16px;
  }

  .fields {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 5px 10px;
  }

  label,
  summary {
    font-size: var(--small);
    font-weight: 550;
  }

  input::placeholder {
    color: var(--ink-soft);
    font-weight: 400;
  }

  .tick {
    display: flex;
    gap: 6px;
    align-items: center;
  }

  summary {
    margin-bottom: 4px;
    cursor: pointer;
  }

  .middle {
    text-align: center;
  }

  .doubt,
  .fault {
    padding-left: 8px;
    border-left: 2px solid var(--accent);
    overflow-wrap: anywhere;
  }

  .fault {
    color: var(--accent);
  }
</style>
