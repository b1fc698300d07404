<!-- The keys that work anywhere, and the card that lists them. -->
<script lang="ts">
  import { chooseFile, saveScene } from '../io/files';
  import { scene } from '../state/scene.svelte';
  import { workspace } from '../state/workspace.svelte';

  const LISTED = [
    ['Drag, or arrow keys', 'Orbit'],
    ['Shift with either, or two fingers', 'Pan'],
    ['Scroll, pinch, + and -', 'Zoom'],
    ['Ctrl Z, Ctrl Shift Z', 'Undo, redo'],
    ['Ctrl O, Ctrl S', 'Open, save'],
    ['` or /', 'Go to the console'],
    ['Escape', 'Put the brush down'],
    ['Double-click a slider', 'Reset it'],
  ];

  const focusConsole = () => document.getElementById('console')?.focus();
  const ACTIONS: Record<string, () => unknown> = {
    'ctrl z': () => scene.ask({ type: 'undo' }),
    'ctrl shift z': () => scene.ask({ type: 'redo' }),
    'ctrl y': () => scene.ask({ type: 'redo' }),
    'ctrl s': saveScene,
    'ctrl o': chooseFile,
    '`': focusConsole,
    '/': focusConsole,
    '?': () => (workspace.isShowingShortcuts = true),
  };

  let dialog: HTMLDialogElement;
  $effect(() => (workspace.isShowingShortcuts ? dialog.showModal() : dialog.close()));

  function act(event: KeyboardEvent) {
    if (event.key === 'Escape') workspace.brush = undefined;
    const modifiers = event.ctrlKey || event.metaKey ? `ctrl ${event.shiftKey ? 'shift ' : ''}` : '';
    const chord = modifiers + event.key.toLowerCase();
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === 'text';
    const action = isTyping && !['ctrl s', 'ctrl o'].includes(chord) ? undefined : ACTIONS[chord];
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
  <form method="dialog"><button class="key strong">Close</button></form>
</dialog>

<style>
  dialog {
    margin: auto;
    padding: 22px 26px;
  }

  dl {
    display: grid;
    grid-template-columns: auto auto;
    gap: 6px 30px;
    margin-block: 14px;
  }

  dt {
    font-weight: 600;
  }
</style>
