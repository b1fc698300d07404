<!-- All that turns land into a map or a poster. -->
<script lang="ts">
  import { X } from '@lucide/svelte';
  import Controls from '../controls/Controls.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Section from '../controls/Section.svelte';
  import { chooseDrape, chooseShapes } from '../io/open';
  import { saveGeoTiff } from '../io/save';
  import { pathsIn, titled } from '../parameters';
  import { scene } from '../state/scene.svelte';
  import TrueSun from './TrueSun.svelte';

  const VIEWS = {
    map: 'Look straight down, with north at the top and no perspective.',
    isometric: 'Show the land as a block, from above one corner.',
  };
  const SHAPES = [
    ['Track', 'add track', 'Draw the lines of a GPX or GeoJSON file over the picture, and label its points.'],
    ['Road', 'add road', 'Build a road along each line of a GPX or GeoJSON file.'],
    ['Area', 'add area', 'Make an area of each outline in a GeoJSON file, to plant a wood in or to mask.'],
  ] as const;

  let text = $state('');
  let place = $state('summit');
  const labels = $derived(
    scene.state?.objects.filter(({ kind }) => kind === 'label' || kind === 'track') ?? [],
  );

  async function addLabel(rest: string) {
    const [object] = (await scene.run(`add label ${rest}`)).created ?? [];
    if (object === undefined) return;
    // The text never becomes part of a line, so it may hold any letter.
    await scene.apply({ type: 'rename', object, name: text });
    text = '';
  }
</script>

<div class="row views">
  {#each Object.entries(VIEWS) as [shot, hint] (shot)}
    <button
      class="button small"
      aria-pressed={scene.value('camera.shot') === shot}
      data-hint={hint}
      onclick={() => scene.run(`camera ${shot}`)}
    >
      {titled(shot)}
    </button>
  {/each}
  {#if scene.value('camera.shot') === 'map' && scene.state?.source?.georeference}
    <button
      class="button small"
      data-hint="Save this map as a picture that knows its place."
      onclick={saveGeoTiff}
    >
      Save GeoTIFF
    </button>
  {/if}
</div>
<Section title="Pictures and tracks">
  <div class="setting">
    Drape
    <div class="row">
      <button
        class="button small"
        data-hint="Lay a GeoTIFF, or a PNG or JPEG with its world file, on the land. The Material Lab then lists it."
        onclick={() => chooseDrape('drape')}
      >
        Aerial picture
      </button>
      <button
        class="button small"
        data-hint="Lay a picture on the land as a mask, in which white is inside."
        onclick={() => chooseDrape('drape as mask')}
      >
        Mask
      </button>
    </div>
  </div>
  <div class="setting">
    From a file
    <div class="row">
      {#each SHAPES as [label, line, hint] (label)}
        <button class="button small" data-hint={hint} onclick={() => chooseShapes(line)}>{label}</button>
      {/each}
    </div>
  </div>
</Section>
<Section title="Contours and tints">
  <label class="setting" data-hint="Draw lines of equal altitude, at an interval that suits the land.">
    Contours
    <input
      type="checkbox"
      checked={scene.number('contours.interval') > 0}
      onchange={({ currentTarget }) => scene.run(currentTarget.checked ? 'contours on' : 'contours off')}
    />
  </label>
  {#if scene.number('contours.interval') > 0}<Controls paths={pathsIn('contours')} />{/if}
  <hr />
  <Controls paths={pathsIn('map', /^(tint|ramp)/)} />
</Section>
<Section title="Labels">
  <label class="setting" data-hint="What the label or the title says.">
    Text <input class="field" bind:value={text} />
  </label>
  <label
    class="setting"
    data-hint="A landmark such as summit or lake, or a latitude and longitude such as 44.27N 71.30W."
  >
    Place <input class="field" bind:value={place} />
  </label>
  <div class="row">
    <button class="button small" disabled={!text.trim()} onclick={() => addLabel(`at ${place}`)}>
      Add label
    </button>
    <button class="button small" disabled={!text.trim()} onclick={() => addLabel('at 0 0 title')}>
      Add title
    </button>
  </div>
  {#each labels as { id, kind, name } (id)}
    <div class="setting">
      <button
        class="clipped"
        aria-pressed={scene.owners(kind === 'label' ? 'label' : 'track').includes(id)}
        onclick={() => scene.select([id])}
      >
        {name}
      </button>
      <IconButton
        Icon={X}
        label="Remove {name}"
        hint="Undo brings it back."
        onclick={() => scene.run(`remove #${id}`)}
      />
    </div>
    {#if scene.state?.selection[0] === id}<Controls
        paths={pathsIn(kind === 'label' ? 'label' : 'track')}
      />{/if}
  {/each}
</Section>
<Section title="Scale, north and paper">
  <Controls paths={pathsIn('map', /^(scale_bar|north|paper)/)} />
</Section>
<Section title="True sun"><TrueSun /></Section>

<style>
  .views {
    padding: 8px 6px;
  }

  .row {
    gap: 6px;
  }

  .field {
    width: 160px;
  }

  .clipped[aria-pressed='true'] {
    color: var(--accent);
  }
</style>
