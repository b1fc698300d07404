<!-- The palettes, the history and the files. -->
<script lang="ts">
  import {
    CircleHelp,
    FilePlus,
    FolderOpen,
    Link,
    ListTree,
    MapPin,
    Redo2,
    Save,
    SaveAll,
    Undo2,
  } from '@lucide/svelte';
  import FlightButtons from '../flight/FlightButtons.svelte';
  import { EXPORT_BUTTON } from '../io/export/exporter.svelte';
  import { chooseFile, newScene, saveScene } from '../io/files';
  import { importer } from '../io/import/importer.svelte';
  import { copyLink } from '../io/link';
  import { scene } from '../state/scene.svelte';
  import { PALETTES, workspace } from '../state/workspace.svelte';
  import SceneName from './SceneName.svelte';

  const FILES = [
    [
      'New',
      FilePlus,
      'Start again from the default scene. This one stays among your recent scenes.',
      newScene,
    ],
    [
      'Open',
      FolderOpen,
      'Open a scene, a script, elevation files or their zip, or a mesh with its layouts. You can also drop them on the window.',
      chooseFile,
    ],
    [
      'Real land',
      MapPin,
      'Fetch real land by its latitude and longitude, or join a folder of tiles.',
      () => (importer.place = ''),
    ],
    ['Save', Save, 'Save the scene as a .burysu file.', saveScene],
    ['Save as', SaveAll, 'Save the scene under another name.', () => (workspace.isNaming = true)],
    EXPORT_BUTTON,
    ['Link', Link, 'Copy a link that carries this scene.', copyLink],
  ] as const;
</script>

<header class={{ lab: workspace.lab }}>
  <h1>burysu</h1>
  {#if workspace.lab}
    <h2>{workspace.lab} Lab</h2>
  {:else}
    <nav aria-label="Palettes">
      {#each PALETTES as palette (palette)}
        <button aria-pressed={workspace.palette === palette} onclick={() => workspace.choosePalette(palette)}>
          {palette}
        </button>
      {/each}
    </nav>
    <FlightButtons />
  {/if}
  <SceneName />
  <button
    class="button round quiet"
    aria-label="Undo"
    data-hint="Take back the last change."
    disabled={!scene.canUndo}
    onclick={() => scene.ask({ type: 'undo' })}
  >
    <Undo2 />
  </button>
  <button
    class="button round quiet"
    aria-label="Redo"
    data-hint="Make the change again."
    disabled={!scene.state?.can_redo}
    onclick={() => scene.ask({ type: 'redo' })}
  >
    <Redo2 />
  </button>
  {#if workspace.lab}
    <button
      class="button"
      data-hint="Leave the Lab, and put everything back."
      onclick={() => workspace.leaveLab('cancel')}
    >
      Cancel
    </button>
    <button
      class="button strong"
      data-hint="Leave the Lab, and keep its changes as one undo step."
      onclick={() => workspace.leaveLab('apply')}
    >
      Apply
    </button>
  {:else}
    <button
      class="button quiet"
      aria-label="Objects"
      aria-pressed={workspace.isDrawerOpen}
      data-hint="List every object, to select, hide, lock or rename it."
      onclick={() => (workspace.isDrawerOpen = !workspace.isDrawerOpen)}
    >
      <ListTree /><span class="minor">Objects</span>
    </button>
    {#each FILES as [label, Icon, hint, onclick] (label)}
      <button class="button quiet" aria-label={label} data-hint={hint} {onclick}>
        <Icon /><span class={{ minor: ['New', 'Real land', 'Save as', 'Link'].includes(label) }}>
          {label}
        </span>
      </button>
    {/each}
  {/if}
  <button
    class="button round quiet"
    aria-label="Shortcuts"
    data-hint="Show what the keys and the mouse do."
    onclick={() => (workspace.isShowingShortcuts = true)}
  >
    <CircleHelp />
  </button>
</header>

<style>
  header {
    display: flex;
    grid-area: top;
    gap: 4px;
    align-items: center;
    height: 46px;
    padding-right: 10px;
  }

  h1 {
    flex: none;
    width: 156px;
    color: var(--accent);
    font-size: 22px;
    text-align: center;
  }

  nav {
    display: flex;
    gap: 26px;
  }

  h2,
  nav button {
    font: 20px var(--serif);
    white-space: nowrap;
  }

  nav button {
    border-bottom: 2px solid transparent;
    color: var(--ink-soft);
  }

  nav [aria-pressed='true'] {
    border-color: var(--accent);
    color: var(--ink);
  }

  header > .button {
    flex: none;
  }

  @media (width < 1480px) {
    .minor {
      display: none;
    }
  }

  @media (width < 1260px) {
    span {
      display: none;
    }
  }

  @media (width < 1200px) {
    h1 {
      width: 96px;
    }

    nav {
      gap: 11px;
    }

    nav button {
      font-size: 17px;
    }

    .quiet {
      padding: 0;
    }
  }

  @media (width < 940px) {
    h1 {
      display: none;
    }

    nav {
      gap: 8px;
      margin-left: 10px;
    }

    nav button {
      font-size: 16px;
    }
  }

  @media (width < 720px) {
    header {
      flex-wrap: wrap;
      gap: 4px 0;
      justify-content: space-between;
      height: auto;
      padding: 6px 4px;
    }

    nav,
    h2 {
      margin: 0 auto 0 6px;
    }

    .lab {
      column-gap: 4px;
    }
  }
</style>
