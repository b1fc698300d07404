<!-- The tools of the chosen palette. -->
<script lang="ts">
  import BrushButtons from '../controls/BrushButtons.svelte';
  import BrushSettings from '../controls/BrushSettings.svelte';
  import Control from '../controls/Control.svelte';
  import MemoryDots from '../controls/MemoryDots.svelte';
  import SunDome from '../controls/SunDome.svelte';
  import PictureSlider from '../controls/PictureSlider.svelte';
  import ValleySwitch from '../controls/ValleySwitch.svelte';
  import { drawPalette } from '../draw/palette.svelte';
  import { chooseModel } from '../io/open';
  import { titled } from '../parameters';
  import { scene } from '../state/scene.svelte';
  import { workspace, type Lab } from '../state/workspace.svelte';

  const KINDS = {
    terrain: 'Add a mountain of its own, which you can move and shape.',
    water: 'Flood the valleys. If there is a sea already, add a pool.',
    ground: 'Add a level plane that runs to the horizon.',
    sphere: 'Add a sphere.',
    cube: 'Add a cube.',
    cylinder: 'Add a cylinder.',
    cone: 'Add a cone.',
    torus: 'Add a ring.',
    model: 'Add a glTF or OBJ model. Choose its .bin or .mtl file and pictures along with it.',
    light: 'Add a point of light. It shows best at dusk.',
    camera: 'Leave a camera here, to look through later.',
  };
  const hasSea = $derived(scene.state?.objects.some(({ kind }) => kind === 'water'));

  $effect(() => {
    if (workspace.isDrawing) void drawPalette.fetch();
  });

  function add(kind: string) {
    if (kind === 'model') chooseModel('add model');
    else void scene.run(kind === 'water' && !hasSea ? 'water level=shallow' : `add ${kind}`);
  }
</script>

{#snippet tile(label: string, picture: string, hint: string, onclick: () => void)}
  <button class="tile" data-hint={hint} {onclick}>
    <img src={scene.thumbnail(picture)} alt="" />
    {label}
  </button>
{/snippet}

{#snippet labButton(lab: Lab)}
  {@render tile(
    `${lab} Lab`,
    `lab-${lab.toLowerCase()}`,
    `Every ${lab.toLowerCase()} control, beside the live picture.`,
    () => workspace.enterLab(lab),
  )}
{/snippet}

<section aria-label="{workspace.palette} palette" data-tour="toolbar">
  {#if workspace.palette === 'Create'}
    <div class="row">
      {#each Object.entries(KINDS) as [kind, hint] (kind)}
        {@render tile(titled(kind), `object-${kind}`, hint, () => add(kind))}
      {/each}
    </div>
    <div class="pair">
      <Control path="terrain.height" />
      {#if !scene.state?.source}<Control path="terrain.scale" />{/if}
    </div>
    <div class="row labs">{@render labButton('Terrain')}</div>
  {:else if workspace.palette === 'Draw'}
    {#if drawPalette.parts}<drawPalette.parts.DrawTools />{/if}
    <div class="row labs">{@render labButton('Plants')}</div>
  {:else if workspace.palette === 'Edit'}
    <BrushButtons canvases={['land', 'plants']} />
    <div class="pair"><BrushSettings /></div>
    <div class="pair">
      <ValleySwitch />
      {#if hasSea && scene.object(scene.owners('water')[0])?.kind !== 'pool'}<Control
          path="water.level"
        />{/if}
    </div>
    <div class="row labs">
      {@render labButton('Terrain')}{@render labButton('Material')}{@render labButton('Plants')}
    </div>
  {:else}
    <SunDome size={62} />
    <PictureSlider path="sky.sun_elevation" label="Sun" />
    <PictureSlider path="sky.cloud_coverage" label="Clouds" />
    <PictureSlider path="sky.haze" label="Haze" />
    <PictureSlider path="sky.mist" label="Mist" />
    <PictureSlider path="sky.fog_density" label="Fog" />
    <MemoryDots what="sky" --across="3" />
    <div class="row labs">{@render labButton('Sky')}{@render labButton('Map')}</div>
  {/if}
</section>

<style>
  section {
    display: flex;
    grid-area: toolbar;
    gap: 16px;
    align-items: center;
    height: 78px;
    padding: 0 12px 6px 4px;
    overflow: auto hidden;
  }

  /* Two controls, side by side where there is room. */
  .pair {
    display: flex;
    flex: 0 1 auto;
    gap: 0 16px;
    align-items: center;
    white-space: nowrap;
  }

  .pair > :global(.slider) {
    width: clamp(120px, 11vw, 190px);
  }

  /* Where the toolbar has to scroll, the Labs stay in sight. */
  .labs {
    position: sticky;
    right: -8px;
    margin-left: auto;
    background: var(--stone);
  }

  .tile {
    grid-template-rows: 48px auto;
    width: 62px;
  }

  .labs .tile {
    width: 76px;
  }

  img {
    width: calc(100% - 6px);
    height: 44px;
    margin-block: 2px;
    border-radius: var(--radius);
    box-shadow: var(--lifted);
    object-fit: cover;
  }

  @media (width < 1380px) {
    section {
      --brush-width: clamp(48px, 4.4vw, 54px);
      --groove-height: 16px;

      gap: clamp(10px, 4vw - 30px, 24px);
      padding-right: 8px;
    }

    .pair {
      display: grid;
    }

    .tile {
      width: clamp(54px, 5.2vw, 62px);
    }

    .labs .tile {
      width: 70px;
    }
  }

  @media (720px <= width < 1000px) and (height >= 600px) {
    section {
      flex-wrap: wrap;
      gap: 0 12px;
      align-content: start;
      height: 150px;
      padding-left: 10px;
    }

    .pair {
      display: flex;
    }

    .pair > :global(.slider) {
      width: 170px;
    }
  }

  @media (width < 720px) {
    section {
      flex-wrap: wrap;
      gap: 4px 16px;
      justify-content: center;
      height: auto;
      padding: 4px 8px;
      overflow: visible;
    }

    .row {
      flex-wrap: wrap;
      justify-content: center;
    }

    .pair > :global(.slider) {
      width: 160px;
    }

    .labs {
      margin-left: 0;
    }
  }
</style>
