<!-- A row of a Lab that opens to its controls. Opening one closes the last. -->
<script lang="ts">
  import { ChevronRight } from '@lucide/svelte';
  import type { Snippet } from 'svelte';
  import { workspace } from '../state/workspace.svelte';

  interface Props {
    title: string;
    /** What `workspace.openSection` knows it by, if not by its title. */
    id?: number;
    hint?: string;
    /** Whether it starts open, and stays so when another opens. */
    isIndependent?: boolean;
    /** Whether what it holds has no effect at present. */
    isDimmed?: boolean;
    /** The CSS background of a dot before the title. */
    swatch?: string;
    /** A few words after the title. */
    note?: string;
    /** At the row's end. */
    buttons?: Snippet;
    children: Snippet;
  }

  const { title, id, hint, isIndependent, isDimmed, swatch, note, buttons, children }: Props = $props();
  let section: HTMLElement;
  let isOpenByItself = $state(true);
  const isOpen = $derived(isIndependent ? isOpenByItself : workspace.openSection === (id ?? title));

  function toggle() {
    if (isIndependent) isOpenByItself = !isOpen;
    else workspace.openSection = isOpen ? undefined : (id ?? title);
  }

  $effect(() => {
    if (isOpen && !isIndependent) section.scrollIntoView({ block: 'nearest' });
  });
</script>

<section class={{ open: isOpen }} bind:this={section}>
  <div class="row">
    <button class={['title', { dimmed: isDimmed }]} aria-expanded={isOpen} data-hint={hint} onclick={toggle}>
      <ChevronRight />
      {#if swatch}<span class="dot" style:background={swatch}></span>{/if}
      <span class="name clipped">{title}</span>
      {#if note}<span class="caption clipped">{note}</span>{/if}
    </button>
    {@render buttons?.()}
  </div>
  {#if isOpen}<div class="controls">{@render children()}</div>{/if}
</section>

<style>
  section {
    border-radius: var(--radius-large);
    scroll-margin: 4px;
  }

  .open {
    margin-block: 3px;
    background: var(--stone-raised);
    box-shadow: var(--lifted);
  }

  .row,
  .title {
    display: flex;
    align-items: center;
  }

  .title {
    flex: 1;
    gap: 6px;
    min-width: 0;
    height: var(--row);
    padding-left: 6px;
    border-radius: var(--radius-large);
    outline-offset: -2px;
  }

  .title :global(.lucide) {
    color: var(--ink-soft);
    opacity: 0.5;
    transition: rotate var(--quick);
  }

  .open .title :global(.lucide) {
    rotate: 90deg;
  }

  .dimmed {
    color: var(--ink-soft);
  }

  .title:hover {
    color: var(--accent);
  }

  .dot {
    flex: none;
    width: 16px;
    height: 16px;
    border-radius: 50%;
    box-shadow: var(--lifted);
  }

  .name {
    font: 15px var(--serif);
  }

  .caption {
    flex: 1 1 48px;
    padding-right: 2px;
    text-align: right;
  }

  .controls {
    padding: 0 12px 10px;
  }
</style>
