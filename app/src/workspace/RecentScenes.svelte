<!-- Every scene in the browser's storage, as pictures to open. -->
<script lang="ts">
  import { Mountain, Trash2, X } from '@lucide/svelte';
  import { onMount } from 'svelte';
  import { autosave } from '../io/autosave.svelte';
  import { recent, type RecentScene } from '../io/recent.svelte';
  import ConfirmDialog from '../controls/ConfirmDialog.svelte';
  import { workspace } from '../state/workspace.svelte';

  const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

  const { onclose }: { onclose: () => void } = $props();
  let dialog: HTMLDialogElement;
  let toDelete = $state.raw<RecentScene>();
  onMount(() => dialog.showModal());

  function statusOf({ openIn, isDamaged, isSaved }: RecentScene): string {
    if (openIn) return `Open in ${openIn}`;
    if (isDamaged) return 'Its autosave is damaged';
    return isSaved ? 'Saved to a file' : 'Only in this browser';
  }

  function rename(input: HTMLInputElement) {
    input.value = input.value.trim() || workspace.name;
    autosave.rename(input.value);
    void recent.refresh();
  }

  function answer(agrees: boolean) {
    if (agrees && toDelete) void recent.remove(toDelete);
    toDelete = undefined;
  }
</script>

<dialog class="card" aria-label="Recent scenes" bind:this={dialog} {onclose}>
  <header>
    <h2>Recent scenes</h2>
    <label class="caption">
      This scene’s name
      <input class="field" value={workspace.name} onchange={({ currentTarget }) => rename(currentTarget)} />
    </label>
    <button class="button round quiet" aria-label="Close" onclick={() => dialog.close()}><X /></button>
  </header>
  <ul>
    {#each recent.scenes as entry (entry.id)}
      <li>
        <button
          class="picture"
          aria-label="Open {entry.name}"
          aria-current={entry.openIn === 'this tab'}
          disabled={entry.isDamaged}
          onclick={() => (entry.openIn === 'this tab' ? dialog.close() : recent.open(entry))}
        >
          {#if entry.thumbnail}<img src={entry.thumbnail} alt="" />{:else}<Mountain />{/if}
        </button>
        <div>
          <h3 title={entry.name}>{entry.name}</h3>
          {#if !entry.isDamaged}
            <time class="caption" datetime={new Date(entry.time).toISOString()}>
              {WHEN.format(entry.time)}
            </time>
          {/if}
          <p class="caption">{statusOf(entry)}</p>
          {#if entry.isSuspect && !entry.openIn}
            <button class="button small" onclick={() => recent.open(entry, 'low')}>Open at low detail</button>
          {/if}
        </div>
        {#if !entry.openIn}
          <button
            class="button round quiet"
            aria-label="Delete {entry.name}"
            onclick={() => (toDelete = entry)}
          >
            <Trash2 />
          </button>
        {/if}
      </li>
    {/each}
  </ul>
  <p class="caption">
    Each scene that you edit stays in this browser until you delete it here, or clear the site’s data.
  </p>
</dialog>
{#if toDelete}
  <ConfirmDialog title="Delete “{toDelete.name}”?" yes="Delete" no="Keep it" onanswer={answer}>
    {toDelete.isSaved
      ? 'The file that you saved stays where it is.'
      : 'It is in no file, and cannot be brought back.'}
  </ConfirmDialog>
{/if}

<style>
  dialog {
    display: grid;
    grid-template-rows: auto minmax(0, 1fr) auto;
    gap: 12px;
    width: min(860px, 92vw);
    max-height: 88dvh;
  }

  header,
  label {
    display: flex;
    gap: 10px;
    align-items: center;
    white-space: nowrap;
  }

  h2 {
    margin-right: auto;
    font-size: 20px;
  }

  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(180px, 1fr));
    gap: 14px;
    margin: 0 -6px;
    padding: 6px;
    overflow-y: auto;
  }

  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 6px 0;
    align-content: start;
    align-items: start;
  }

  .picture {
    display: grid;
    grid-column: 1 / -1;
    place-items: center;
    aspect-ratio: 16 / 9;
    overflow: hidden;
    border-radius: var(--radius);
    background: var(--stone-sunk);
    box-shadow: var(--lifted);
    color: var(--ink-soft);
  }

  [aria-current='true'] {
    box-shadow: 0 0 0 2px var(--accent);
  }

  img {
    width: 100%;
    transition: scale var(--quick);
  }

  .picture:hover img {
    scale: 1.06;
  }

  h3 {
    overflow: hidden;
    font-size: 15px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  @media (width < 720px) {
    header {
      flex-wrap: wrap;
    }

    label {
      order: 1;
      width: 100%;
    }
  }
</style>
