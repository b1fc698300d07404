<!-- The way back to the tour, and what the mouse, fingers and keyboard do. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { workspace } from '../state/workspace.svelte';

  const LISTED = {
    'Looking round': [
      ['Drag, or arrow keys', 'Orbit'],
      ['Shift-drag, or two fingers', 'Pan'],
      ['Scroll, pinch, + and -', 'Zoom, towards the pointer'],
      ['Double-click the ground', 'Stand there'],
    ],
    Walking: [
      ['K', 'Walk, or stop walking'],
      ['W A S D, or arrow keys', 'Walk; with Shift, run'],
      ['Drag, Page Up and Down', 'Look round, up and down'],
    ],
    Drawing: [
      ['Space', 'Add a point'],
      ['Enter, Backspace', 'Finish, take a point back'],
    ],
    Objects: [
      ['Click, Shift-click, Ctrl A', 'Select one, several, all'],
      ['Arrows, Page Up and Down', 'Nudge; with Alt, orbit'],
      ['W, E, R', 'Move, rotate, scale; Ctrl snaps'],
      ['F, G', 'Frame, drop to the ground'],
      ['Ctrl D, Delete', 'Duplicate, delete'],
      ['O', 'List the objects'],
    ],
    Anywhere: [
      ['Ctrl Z, Ctrl Shift Z', 'Undo, redo'],
      ['Ctrl O, Ctrl S, Ctrl Shift S', 'Open, save, save as'],
      ['/', 'Describe a scene'],
      ['` (backtick)', 'Go to the console'],
      ['Escape', 'Leave a tool, a walk or a selection'],
      ['Double-click a slider', 'Reset it'],
      ['?', 'Show this help'],
    ],
  };

  const { onclose }: { onclose: () => void } = $props();
  let dialog: HTMLDialogElement;
  onMount(() => dialog.showModal());
</script>

<dialog class="card" aria-label="Help" bind:this={dialog} {onclose}>
  <form method="dialog">
    <h2>Help</h2>
    {#if !workspace.lab}
      <button class="button strong" onclick={() => (workspace.tourStep = 0)}>Take the tour</button>
    {/if}
    <button class="button">Close</button>
  </form>
  <div>
    {#each Object.entries(LISTED) as [title, rows] (title)}
      <section>
        <h3>{title}</h3>
        <dl>
          {#each rows as [keys, effect] (keys)}
            <dt>{keys}</dt>
            <dd>{effect}</dd>
          {/each}
        </dl>
      </section>
    {/each}
  </div>
</dialog>

<style>
  dialog {
    width: 860px;
  }

  form {
    display: flex;
    gap: 8px;
    align-items: center;
  }

  h2 {
    margin-right: auto;
    font-size: 20px;
  }

  div {
    columns: 340px;
    column-gap: 28px;
  }

  section {
    padding-top: 14px;
    break-inside: avoid;
  }

  h3 {
    margin-bottom: 4px;
    color: var(--accent);
    font-size: 15px;
  }

  dl {
    display: grid;
    grid-template-columns: 45% 1fr;
    gap: 3px 10px;
  }

  dt {
    font-weight: 600;
  }
</style>
