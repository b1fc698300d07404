<!-- The keyboard shortcuts that work anywhere. Help lists them. -->
<script lang="ts">
  import { chooseFile } from '../io/open';
  import { saveScene } from '../io/save';
  import { offered } from '../objects/actions';
  import { walker } from '../picture/walker.svelte';
  import { render } from '../render/render.svelte';
  import { scene } from '../state/scene.svelte';
  import { workspace } from '../state/workspace.svelte';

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
    '?': () => (workspace.isHelpOpen = true),
  };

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
