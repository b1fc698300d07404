<!-- The palettes, the history and the files. -->
<script lang="ts">
  import {
    CircleHelp,
    File,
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
  import { MediaQuery } from 'svelte/reactivity';
  import Menu from '../controls/Menu.svelte';
  import FlightMenu from '../flight/FlightMenu.svelte';
  import { EXPORT_BUTTON } from '../io/export/exporter.svelte';
  import { importer } from '../io/import/importer.svelte';
  import { copyLink } from '../io/link';
  import { chooseFile, newScene } from '../io/open';
  import { saveScene } from '../io/save';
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
  const phone = new MediaQuery('(width < 720px)');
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
  {/if}
  <SceneName />
  <div>
    <button
      class="button quiet stacked"
      data-hint="Take back the last change."
      disabled={!scene.canUndo}
      onclick={() => scene.ask({ type: 'undo' })}
    >
      <Undo2 />Undo
    </button>
    <button
      class="button quiet stacked"
      data-hint="Make the change again."
      disabled={!scene.state?.can_redo}
      onclick={() => scene.ask({ type: 'redo' })}
    >
      <Redo2 />Redo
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
        class="button quiet stacked"
        aria-pressed={workspace.isDrawerOpen}
        data-hint="List every object, to select, hide, lock or rename it."
        onclick={() => (workspace.isDrawerOpen = !workspace.isDrawerOpen)}
      >
        <ListTree />Objects
      </button>
      <FlightMenu />
      {#if phone.current}
        <Menu label="File" Icon={File} hint="Open, save, export or share the scene." items={FILES} />
      {:else}
        <hr />
        {#each FILES as [label, Icon, hint, onclick] (label)}
          <button class="button quiet stacked" data-hint={hint} {onclick}><Icon />{label}</button>
        {/each}
        <hr />
      {/if}
    {/if}
    <button
      class="button quiet stacked"
      data-hint="Take the tour, or see what the mouse and the keyboard do."
      onclick={() => (workspace.isHelpOpen = true)}
    >
      <CircleHelp />Help
    </button>
  </div>
</header>

<style>
  header,
  div {
    display: flex;
    align-items: center;
  }

  header {
    grid-area: top;
    gap: 0 4px;
    min-height: 46px;
    padding-right: 8px;
  }

  div {
    gap: clamp(0px, 1.2vw - 12px, 10px);
  }

  .lab div {
    gap: 6px;
  }

  hr {
    height: 26px;
    margin: 0 2px;
    border-left: 1px solid var(--line);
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

  @media (width < 1260px) {
    h1 {
      width: 96px;
    }

    nav {
      gap: 12px;
    }

    nav button {
      font-size: 17px;
    }
  }

  /* The commands take a row of their own, and keep their names. */
  @media (width < 1000px) {
    header:not(.lab) {
      flex-wrap: wrap;
      padding-top: 4px;
    }

    header:not(.lab) div {
      justify-content: space-between;
      width: 100%;
      padding-left: 8px;
    }
  }

  @media (width < 720px) {
    h1 {
      display: none;
    }

    nav,
    h2 {
      margin: 0 auto 0 10px;
      font-size: 17px;
    }

    nav button {
      font-size: 16px;
    }

    .lab div {
      gap: 3px;
    }
  }
</style>
