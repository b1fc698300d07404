<!-- The camera's controls, the clock and the Render button. -->
<script lang="ts">
  import { Camera, Footprints, LayoutGrid, Move, Pause, Play, Sparkles, ZoomIn } from '@lucide/svelte';
  import Control from '../controls/Control.svelte';
  import MemoryDots from '../controls/MemoryDots.svelte';
  import { arrowOf, dragged } from '../controls/drag';
  import { savePicture } from '../io/save';
  import { titled } from '../parameters';
  import { walker } from '../picture/walker.svelte';
  import Preview from '../render/Preview.svelte';
  import { render } from '../render/render.svelte';
  import { scene, type Move as CameraMove } from '../state/scene.svelte';
  import OnDemand from './OnDemand.svelte';

  type Mover = (right: number, down: number) => CameraMove;
  const orbit: Mover = (right, down) => ({ orbit: [-right * 0.6, down * 0.4] });
  const pan: Mover = (right, down) => ({ pan: [right / 400, down / 400] });
  const zoom: Mover = (right, down) => ({ zoom: (right - down) / 100 });

  const SHOTS = {
    scenic: 'Find a view with something near, middle and far.',
    eye_level: 'Find a view from the ground, with trees, rock or water near by.',
    overview: 'Look over the whole land.',
    portrait: 'See the land from beyond its edge, against the sky.',
    top: 'Look straight down.',
  };

  let isChoosingView = $state(false);

  function nudge(event: KeyboardEvent, mover: Mover) {
    const arrow = arrowOf(event);
    if (!arrow) return;
    event.preventDefault();
    move(mover(arrow[0] * 10, arrow[1] * 10));
  }

  function move(step: CameraMove) {
    walker.stop();
    void scene.navigate(step);
  }
</script>

{#snippet handle(label: string, mover: Mover, Icon?: typeof Move)}
  <button
    class={['pebble', { trackball: !Icon }]}
    data-hint="Drag here, or use the arrow keys, to {label.toLowerCase()}."
    onkeydown={(event) => nudge(event, mover)}
    onkeyup={() => scene.endGesture()}
    {@attach dragged(
      ({ moved }) => void (moved.some(Boolean) && move(mover(...moved))),
      () => scene.endGesture(),
    )}
  >
    {#if Icon}
      <Icon />
    {:else}
      <span class="needle" style:rotate="{-scene.number('camera.heading')}deg" aria-hidden="true"></span>
    {/if}
    {label}
  </button>
{/snippet}

<aside aria-label="Camera">
  <Preview />
  <MemoryDots what="camera" />
  <div class="handles">
    {@render handle('Orbit', orbit)}
    {@render handle('Pan', pan, Move)}
    {@render handle('Zoom', zoom, ZoomIn)}
  </div>
  <div class="shots">
    {#each Object.entries(SHOTS) as [shot, hint] (shot)}
      <button
        class="button small"
        aria-pressed={scene.value('camera.shot') === shot}
        data-hint={hint}
        onclick={() => scene.run(`camera ${shot}`)}
      >
        {titled(shot)}
      </button>
    {/each}
    <button
      class="button small"
      aria-pressed={walker.isOn}
      aria-keyshortcuts="K"
      data-hint="Step down into the picture, and walk about at eye height. K does the same."
      onclick={walker.toggle}
    >
      <Footprints />Walk
    </button>
    <button
      class="button small"
      data-hint="Choose among several views of the scene."
      onclick={() => (isChoosingView = true)}
    >
      <LayoutGrid />Views
    </button>
    <button
      class="button small"
      data-hint="Set clouds and waves moving, or stop them."
      onclick={() => scene.set('time.playing', !scene.isPlaying)}
    >
      {#if scene.isPlaying}<Pause />Pause{:else}<Play />Play{/if}
    </button>
  </div>
  <Control path="camera.lens" />
  <button class="button" data-hint="Save this view as a PNG, just as it is drawn." onclick={savePicture}>
    <Camera />Save picture
  </button>
  <button
    class="tile render"
    data-tour="render"
    data-hint="Make the finished picture, with true reflections, bounced light and every tree."
    onclick={() => (render.isOpen = true)}
  >
    <span class="pebble"><Sparkles /></span>
    Render
  </button>
</aside>
{#if isChoosingView}<OnDemand name="Views" onclose={() => (isChoosingView = false)} />{/if}

<style>
  aside {
    display: flex;
    flex-direction: column;
    grid-area: side;
    gap: clamp(6px, 1.4vh, 18px);
    align-items: center;
    width: 160px;
    padding: 2px 8px 4px;
    overflow: hidden auto;
  }

  aside > :global(.slider) {
    min-width: 100%;
  }

  button.pebble {
    place-content: center;
    width: 42px;
    height: 42px;
    margin-block: 2px;
    font-size: 10.5px;
    font-weight: 550;
    line-height: 1.1;
    cursor: grab;
  }

  .handles {
    display: grid;
    grid-template-columns: auto auto;
    column-gap: 8px;
  }

  button.trackball {
    gap: 3px;
    grid-row: span 2;
    width: 88px;
    height: 88px;
  }

  .needle {
    width: 11px;
    height: 50px;
    background: linear-gradient(var(--accent) 50%, var(--line) 0);
    clip-path: polygon(50% 0, 100% 50%, 50% 100%, 0 50%);
  }

  .shots {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 5px;
    width: 100%;
  }

  .render {
    gap: 5px;
    margin-top: auto;
  }

  .render .pebble {
    width: 56px;
    height: 56px;
    background: radial-gradient(circle at 35% 28%, var(--ember));
    color: var(--on-scrim);
  }

  /* Everything must fit without scrolling in a window 560 pixels high. */
  @media (height < 660px) and (width >= 720px) {
    aside {
      --preview-height: 62px;

      --dots-caption: none;

      gap: 5px;
    }

    /* In a lower window still, it stays in sight. */
    .render {
      position: sticky;
      bottom: -4px;
      display: flex;
      gap: 8px;
      align-items: center;
      justify-content: center;
      width: 100%;
      padding: 0;
      background: var(--stone);
    }

    .render .pebble {
      width: 46px;
      height: 46px;
    }
  }

  @media (width < 720px) {
    aside {
      display: grid;
      grid-template-columns: 1fr 1fr;
      gap: 8px 16px;
      place-items: center;
      width: auto;
      padding: 8px 16px;
      overflow: visible;
    }

    .render {
      grid-area: 3 / 2 / 6;
      margin: 0;
    }
  }
</style>
