<!-- A few cards that point out the studio's parts. The studio can be used all the while. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { clamp } from '../parameters';
  import { workspace } from '../state/workspace.svelte';

  const isTouch = matchMedia('(pointer: coarse)').matches;
  /** `target` names the `data-tour` of what the step is about. */
  const STEPS = [
    {
      target: 'picture',
      title: 'Welcome to burysu',
      text: isTouch
        ? 'Drag the picture to look round, and pinch to zoom. Double-tap the ground to stand there.'
        : 'Drag the picture to look round, and scroll to zoom. Double-click the ground to stand there.',
    },
    {
      target: 'presets',
      title: 'Start from a preset',
      text: 'Pick a place to get a whole landscape. Dice makes another of the same kind.',
    },
    {
      target: 'toolbar',
      title: 'Make it your own',
      text: 'Create, Draw, Edit and Sky & Fog each have their own toolbar. A Lab, at its end, holds every setting of one subject. Undo takes any change back.',
    },
    {
      target: 'prompt',
      title: 'Or just say it',
      text: 'Type what you want, such as “misty hills at dawn” or “fewer trees”, and press Enter.',
    },
    {
      target: 'render',
      title: 'Take the picture',
      text: 'Render makes the finished picture. Your work is kept in this browser as you go, and Help shows this tour again.',
    },
  ] as const;
  /** Pixels between the card and what it points at, or the window's edge. */
  const GAP = 14;

  const { onclose }: { onclose: () => void } = $props();
  const index = $derived(workspace.tourStep ?? 0);
  const step = $derived(STEPS[index] ?? STEPS[0]);
  const isLast = $derived(index === STEPS.length - 1);
  let card: HTMLElement;
  let next: HTMLElement;
  let ring = $state.raw(new DOMRect());
  let corner = $state([0, 0]);

  const find = (name: string) => document.querySelector(`[data-tour=${name}]`);

  /** The card lies on the picture, as near as it can to its target, so that it hides no control. */
  function place() {
    const picture = find('picture')?.getBoundingClientRect();
    if (!picture) return;
    ring = find(step.target)?.getBoundingClientRect() ?? picture;
    const { offsetWidth: width, offsetHeight: height } = card;
    const left = clamp(ring.left + (ring.width - width) / 2, picture.left + GAP, picture.right - width - GAP);
    const wanted = step.target === 'picture' ? Infinity : ring.top + (ring.height - height) / 2;
    const onPicture = clamp(wanted, picture.top + GAP, picture.bottom - height - GAP);
    // A phone's picture is too small for that, and scrolls away.
    const beside = ring.bottom + height + 2 * GAP < innerHeight ? ring.bottom + GAP : ring.top - height - GAP;
    const top = picture.height > 2 * height && picture.top >= 0 ? onPicture : beside;
    corner = [clamp(left, 0, innerWidth - width), clamp(top, 0, innerHeight - height)];
  }

  function go(to: number) {
    workspace.tourStep = to;
    // Back goes away on the first card, and would take the focus with it.
    if (to === 0) next.focus();
  }

  function end() {
    const hadFocus = card.contains(document.activeElement);
    onclose();
    if (hadFocus) find('picture')?.querySelector('canvas')?.focus();
  }

  $effect(() => {
    find(step.target)?.scrollIntoView({ block: 'nearest' });
    const watcher = new ResizeObserver(place);
    for (const element of [card, find('picture'), find(step.target)]) if (element) watcher.observe(element);
    return () => watcher.disconnect();
  });

  onMount(() => {
    // Someone who has begun to type must not lose their place.
    if (!document.activeElement?.matches('input')) next.focus({ preventScroll: true });
  });
</script>

<svelte:window onscroll={place} onresize={place} />

<div
  class="ring"
  style:left="{ring.left}px"
  style:top="{ring.top}px"
  style:width="{ring.width}px"
  style:height="{ring.height}px"
></div>
<dialog
  class="card"
  open
  aria-label="Tour"
  aria-describedby="tour-step"
  style:left="{corner[0]}px"
  style:top="{corner[1]}px"
  bind:this={card}
  onkeydown={({ key }) => key === 'Escape' && end()}
>
  <div id="tour-step" aria-live="polite" aria-atomic="true">
    <h2>{step.title}</h2>
    <p>{step.text}</p>
  </div>
  <div class="buttons">
    <span class="caption">{index + 1} of {STEPS.length}</span>
    {#if !isLast}<button class="button quiet" onclick={end}>Skip the tour</button>{/if}
    {#if index > 0}<button class="button" onclick={() => go(index - 1)}>Back</button>{/if}
    <button class="button strong" bind:this={next} onclick={() => (isLast ? end() : go(index + 1))}>
      {isLast ? 'Done' : 'Next'}
    </button>
  </div>
</dialog>

<style>
  .ring {
    position: fixed;
    z-index: 2;
    border: 3px solid var(--accent);
    border-radius: var(--radius-large);
    box-shadow: 0 0 12px var(--accent);
    pointer-events: none;
  }

  dialog.card {
    position: fixed;
    z-index: 2;
    width: min(340px, 100vw - 44px);
    margin: 0;
    padding: 14px 16px;
  }

  p {
    margin-block: 6px 12px;
  }

  .buttons {
    align-items: center;
  }

  span {
    margin-right: auto;
  }
</style>
