<!-- What lies over the picture during a walk: the keys' help, the way out, and a stick for fingers. -->
<script lang="ts">
  import { X } from '@lucide/svelte';
  import { onDestroy } from 'svelte';
  import { dragged, type DragStep } from '../controls/drag';
  import { render } from '../render/render.svelte';
  import { scene } from '../state/scene.svelte';
  import { workspace } from '../state/workspace.svelte';
  import { walker } from './walker.svelte';

  let stick = $state<[number, number]>([0, 0]);
  let hasStood = false;

  // Whatever else takes the camera off the ground, or needs the pointer, ends the walk.
  $effect(() => {
    const isStanding = scene.overlay?.is_standing === true;
    if ((hasStood && !isStanding) || scene.isFlying || workspace.brush) walker.stop();
    hasStood ||= isStanding;
  });
  onDestroy(() => walker.letGo());

  /** Whether a key is meant for the field, the control or the dialog that the user is in. */
  function isTaken({ target, key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    if (ctrlKey || metaKey || altKey || render.isOpen || document.querySelector('dialog:modal')) return true;
    if (!(target instanceof Element)) return false;
    if (target.matches('[type=range], [role=slider]')) return /^(Arrow|Page)/.test(key);
    return target.closest('input, textarea, select, dialog, [role=log]') !== null;
  }

  function keyDown(event: KeyboardEvent) {
    if (event.defaultPrevented || isTaken(event)) return walker.letGo();
    if (event.key === 'Escape') walker.stop();
    else if (!walker.key(event, true)) return;
    // The shortcuts pass over a key that has been used.
    event.preventDefault();
  }

  function push({ place }: DragStep) {
    const [right, ahead] = [place[0] * 2 - 1, 1 - place[1] * 2];
    const length = Math.max(Math.hypot(right, ahead), 1);
    walker.push((stick = [right / length, ahead / length]));
  }
</script>

<!-- The document hears a key after the control that has the focus, and before the window's shortcuts. -->
<svelte:document onkeydown={keyDown} onkeyup={(event) => walker.key(event, false)} />
<svelte:window onblur={() => walker.letGo()} />

<section class="card" aria-label="Walking">
  <p class="caption keys">W A S D or the arrows walk, and Shift runs. Drag to look round.</p>
  <button class="button small strong" data-hint="Escape does the same." onclick={() => walker.stop()}>
    <X />Stop walking
  </button>
</section>
<div
  class="stick"
  role="img"
  aria-label="Joystick"
  data-hint="Push the stick to walk that way. At its rim you run."
  {@attach dragged(push, () => walker.push((stick = [0, 0])))}
>
  <span class="pebble" style:translate="{stick[0] * 60}% {stick[1] * -60}%"></span>
</div>

<style>
  section {
    position: absolute;
    top: 10px;
    right: 10px;
    display: flex;
    gap: 12px;
    align-items: center;
    max-width: calc(100% - 20px);
    padding: 6px 8px;
  }

  .keys {
    margin-left: 4px;
  }

  .stick {
    position: absolute;
    bottom: 16px;
    left: 16px;
    display: grid;
    place-items: center;
    width: 104px;
    height: 104px;
    border: 1px solid var(--on-scrim);
    border-radius: 50%;
    background: var(--scrim);
    opacity: 0.7;
    cursor: pointer;
  }

  .pebble {
    width: 46px;
    height: 46px;
  }

  @media (pointer: coarse) or (width < 720px) {
    .keys {
      display: none;
    }
  }
</style>
