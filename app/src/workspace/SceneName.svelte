<!-- The scene's name and whether it is saved. It leads to the recent scenes. -->
<script lang="ts">
  import { History } from '@lucide/svelte';
  import { autosave, type SaveStatus } from '../io/autosave.svelte';
  import { recent } from '../io/recent.svelte';
  import { workspace } from '../state/workspace.svelte';

  const TEXTS: Record<SaveStatus, [shown: string, hint: string]> = {
    unchanged: ['No changes', 'There is nothing to save yet.'],
    saved: ['Saved', 'This scene is in a file.'],
    keeping: ['Not saved yet', 'This scene is being written to the browser’s storage.'],
    kept: ['Kept in browser', 'This scene is in the browser’s storage. Save also makes a file of it.'],
    failed: ['Not saved', 'The browser’s storage refuses this scene. Save it as a file.'],
  };
  const [shown, hint] = $derived(TEXTS[autosave.status]);
</script>

<svelte:head><title>{workspace.name} – burysu</title></svelte:head>

<button
  class="button quiet"
  aria-label="Recent scenes"
  aria-describedby="scene-name"
  data-hint="{hint} Click for your recent scenes."
  disabled={workspace.lab !== undefined}
  onclick={() => recent.show()}
>
  <History />
  <span id="scene-name">
    <b>{workspace.name}</b>
    <small class={['caption', autosave.status]}>{shown}</small>
  </span>
</button>

<style>
  button {
    flex: 0 1 auto;
    min-width: 84px;
    max-width: 200px;
    margin-left: auto;
    padding: 2px 10px 2px 8px;
    border-radius: var(--radius);
  }

  button:disabled {
    opacity: 1;
  }

  span {
    width: max-content;
    min-width: 0;
    line-height: 1.2;
    text-align: left;
  }

  b,
  small {
    display: block;
    overflow: hidden;
    text-overflow: ellipsis;
  }

  b {
    font-weight: 600;
  }

  /* The status changes at each edit, and must not move its neighbours. */
  small {
    width: 7.4em;
    max-width: 100%;
    font-weight: 400;
  }

  .failed {
    color: var(--accent);
    font-weight: 600;
  }

  @media (width < 720px) {
    button {
      flex: 1 0 76px;
      min-width: 0;
      margin-left: 0;
      padding-inline: 4px;
    }

    button:disabled {
      display: none;
    }
  }
</style>
