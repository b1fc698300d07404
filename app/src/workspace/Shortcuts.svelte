<!-- The keys that work anywhere, and the card that lists them. -->
<script lang="ts">
  import { chooseFile, saveScene } from '../io/files';
  import { offered } from '../objects/actions';
  import { walker } from '../picture/walker.svelte';
  import { render } from '../render/render.svelte';
  import { scene } from '../state/scene.svelte';
  import { workspace } from '../state/workspace.svelte';

  const LISTED = [
    ['Drag, or arrow keys', 'Orbit'],
    ['Shift with either, or two fingers', 'Pan'],
    ['Scroll, pinch, + and -', 'Zoom, towards the pointer'],
    ['Double-click the ground', 'Stand there'],
    ['K', 'Walk, or stop walking'],
    ['W A S D or arrow keys, Shift', 'While walking: walk, run'],
    ['Drag, Page Up and Down', 'While walking: look round, up and down'],
    ['Click, Shift click, Ctrl A', 'Select one, several, all'],
    ['Arrow keys, Page Up and Down', 'Nudge the selection; with Alt, orbit'],
    ['W, E, R', 'Move, rotate, scale; hold Ctrl to snap'],
    ['F, G', 'Frame the selection, drop it to the ground'],
    ['Ctrl D, Delete', 'Duplicate, delete'],
    ['Space, Enter, Backspace', 'While drawing: add a point, finish, go back'],
    ['O', 'Open the objects drawer'],
    ['Ctrl Z, Ctrl Shift Z', 'Undo, redo'],
    ['Ctrl O, Ctrl S, Ctrl Shift S', 'Open, save, save as'],
    ['/', 'Describe a scene'],
    ['`', 'Go to the console, where Tab completes a word'],
    ['Escape', 'Stop walking, put the tool down, or select nothing'],
    ['Double-click a slider', 'Reset it'],
  ];

  const ACTIONS: Record<string, () => unknown> = {
    'ctrl z': () => scene.ask({ type: 'undo' }),
    'ctrl shift z': () => scene.ask({ type: 'redo' }),
    'ctrl y': () => scene.ask({ type: 'redo' }),
    'ctrl s': saveScene,
    'ctrl shift s': () => (workspace.isNaming = true),
    'ctrl o': chooseFile,
    'ctrl a': () => scene.run('select all'),
    k: () => render.isOpen || walker.toggle(),
    o: () => (workspace.isDrawerOpen = !workspace.isDrawerOpen),
    '`': () => document.getElementById('console')?.focus(),
    '/': () => document.getElementById('prompt')?.focus(),
    '?': () => (workspace.isShowingShortcuts = true),
  };

  let dialog: HTMLDialogElement;
  $effect(() => (workspace.isShowingShortcuts ? dialog.showModal() : dialog.close()));

  /** Whether a key is meant for the field or the dialog that the user is in. */
  function isTaken(chord: string, target: EventTarget | null): boolean {
    if (['ctrl s', 'ctrl o'].includes(chord)) return false;
    // The focus leaves a dialog when the button that has it goes away.
    if (document.querySelector('dialog:modal')) return true;
    if (!(target instanceof Element)) return false;
    if (
      target.matches('[type=range], [type=checkbox], [type=color], [role=slider]') &&
      !target.closest('dialog')
    ) {
      return chord === 'delete';
    }
    return target.closest('input, textarea, select, dialog, [role=log]') !== null;
  }

  function act(event: KeyboardEvent) {
    const modifiers = event.ctrlKey || event.metaKey ? `ctrl ${event.shiftKey ? 'shift ' : ''}` : '';
    const chord = modifiers + event.key.toLowerCase().replace('backspace', 'delete');
    if (event.defaultPrevented || event.isComposing || isTaken(chord, event.target)) return;
    // A field passes on what was typed into it only as it loses the focus.
    if (chord === 'ctrl s' && event.target instanceof HTMLInputElement) {
      event.target.blur();
      event.target.focus();
    }
    if (chord === 'escape' && workspace.brush) workspace.brush = undefined;
    else if (chord === 'escape' && !workspace.lab) void scene.select([]);
    const action = ACTIONS[chord] ?? offered().find((each) => each.chord === chord)?.run;
    if (action) event.preventDefault();
    action?.();
  }
</script>

<svelte:window onkeydown={act} />

<dialog
  class="card"
  aria-label="Shortcuts"
  bind:this={dialog}
  onclose={() => (workspace.isShowingShortcuts = false)}
>
  <h2>Shortcuts</h2>
  <dl>
    {#each LISTED as [keys, effect] (keys)}
      <dt>{keys}</dt>
      <dd>{effect}</dd>
    {/each}
  </dl>
  <form method="dialog"><button class="button strong">Close</button></form>
</dialog>

<style>
  dl {
    display: grid;
    grid-template-columns: auto auto;
    gap: 4px 30px;
    margin-block: 14px;
  }

  dt {
    font-weight: 600;
  }
</style>
