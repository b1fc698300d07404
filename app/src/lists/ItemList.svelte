<!--
  A terrain's stages, material layers or species, as rows that open to their controls.

  A row is moved by dragging its grip, by the arrow keys on the grip, or by its buttons. A drag only marks the gap that
  the row would go to, and moves it on release, so the land is built once.
-->
<script lang="ts">
  import { ArrowDown, ArrowUp, Copy, Eye, EyeOff, GripVertical, Trash2 } from '@lucide/svelte';
  import { tick, type Snippet } from 'svelte';
  import { arrowOf, dragged, type DragStep } from '../controls/drag';
  import IconButton from '../controls/IconButton.svelte';
  import Section from '../controls/Section.svelte';
  import type { List } from '../generated/api';
  import { clamp } from '../parameters';
  import {
    addItem,
    duplicateItem,
    itemsIn,
    moveItem,
    removeItem,
    setCommand,
    type Item,
  } from '../state/lists';
  import { scene } from '../state/scene.svelte';
  import { workspace } from '../state/workspace.svelte';
  import KindMenu from './KindMenu.svelte';
  import NameField from './NameField.svelte';

  interface Row {
    note?: string;
    swatch?: string;
    isDimmed?: boolean;
    /** Whether it can be neither removed nor duplicated. */
    isPermanent?: boolean;
    /** Whether it stays the last row, and cannot be bypassed. */
    isPinned?: boolean;
  }

  interface Props {
    list: List;
    title: string;
    noun: string;
    /** The one kind that can be added, if there is no choice. */
    onlyKind?: string;
    /** Whether the list's last item is the top row. */
    isReversed?: boolean;
    describe: (item: Item) => Row;
    controls: Snippet<[Item]>;
  }

  const { list, title, noun, onlyKind, isReversed, describe, controls }: Props = $props();
  const items = $derived(isReversed ? itemsIn(list).reverse() : itemsIn(list));
  const lastMovable = $derived(items.findLastIndex((item) => !describe(item).isPinned));

  let root: HTMLElement;
  let rows: HTMLElement;
  /** Rows are counted from the top. `to` is where the row would be after the drag. */
  let drag = $state<{ from: number; to: number; offset: number }>();

  async function open(added: Promise<number | undefined>) {
    const id = await added;
    if (id === undefined) return;
    workspace.openSection = id;
    await tick();
    rows.querySelector<HTMLElement>('[aria-expanded=true]')?.focus({ preventScroll: true });
  }

  async function move(from: number, to: number) {
    const item = items[from];
    if (!item || to === from || to < 0 || to > lastMovable) return;
    const focused = document.activeElement;
    await moveItem(item, isReversed ? items.length - 1 - to : to);
    await tick();
    // An element loses the focus when it is moved, or when it is disabled at the list's end.
    const next = focused?.matches(':disabled') ? rows.children[to]?.querySelector('.grip') : focused;
    if (next instanceof HTMLElement) next.focus();
  }

  async function remove(item: Item) {
    await removeItem(item);
    root.querySelector('button')?.focus();
  }

  function nudge(event: KeyboardEvent, from: number) {
    const down = arrowOf(event)?.[1];
    if (!down) return;
    event.preventDefault();
    void move(from, from + down);
  }

  function follow(from: number, { moved, event }: DragStep) {
    const isPassed = (row: Element, index: number) => {
      const { top, height } = row.getBoundingClientRect();
      return index !== from && top + height / 2 < event.clientY;
    };
    const to = clamp([...rows.children].filter(isPassed).length, 0, lastMovable);
    drag = { from, to, offset: (drag?.offset ?? 0) + moved[1] };
  }

  async function drop() {
    if (drag) await move(drag.from, drag.to);
    drag = undefined;
  }
</script>

<div class="list" role="group" aria-label={title} bind:this={root}>
  <div class="head">
    <h3>{title}</h3>
    <KindMenu
      {list}
      label="Add a {noun}"
      text="Add"
      {onlyKind}
      onpick={(kind) => open(addItem(list, kind))}
    />
  </div>
  <ol bind:this={rows}>
    {#each items as item, index (item.id)}
      {const row = $derived(describe(item))}
      {const isBypassed = $derived(item.values.bypass === true)}
      {const isTarget = $derived(drag?.to === index && drag.from !== index)}
      <li
        class={{ dragged: drag?.from === index, target: isTarget, after: (drag?.from ?? 0) < index }}
        style:translate={drag?.from === index ? `0 ${drag.offset}px` : undefined}
      >
        <Section
          id={item.id}
          title={item.name}
          hint={item.declaration.help}
          swatch={row.swatch}
          note={isBypassed ? 'bypassed' : row.note}
          isDimmed={isBypassed || row.isDimmed}
        >
          {#snippet buttons()}
            {#if !row.isPinned}
              <IconButton
                Icon={isBypassed ? EyeOff : Eye}
                class={{ usual: !isBypassed }}
                label="{isBypassed ? 'Use' : 'Bypass'} {item.name}"
                hint="A bypassed {noun} is left out, and keeps its settings."
                onclick={() => scene.apply(setCommand(item, { bypass: !isBypassed }))}
              />
              <IconButton
                Icon={GripVertical}
                class="usual grip"
                label="Move {item.name}"
                hint="Drag it up or down, or use the arrow keys."
                onkeydown={(event) => nudge(event, index)}
                {@attach dragged((step) => follow(index, step), drop)}
              />
            {/if}
          {/snippet}
          {@render controls(item)}
          <hr />
          <NameField {item} label="The {noun}’s name" />
          <div class="actions">
            {#if !row.isPinned}
              <IconButton
                Icon={ArrowUp}
                label="Move up"
                text="Move up"
                hint="Swap it with the {noun} above."
                disabled={index === 0}
                onclick={() => move(index, index - 1)}
              />
              <IconButton
                Icon={ArrowDown}
                label="Move down"
                text="Move down"
                hint="Swap it with the {noun} below."
                disabled={index === lastMovable}
                onclick={() => move(index, index + 1)}
              />
            {/if}
            {#if !row.isPermanent}
              <IconButton
                Icon={Copy}
                label="Duplicate"
                text="Duplicate"
                hint="The copy has its settings and its strokes."
                onclick={() => open(duplicateItem(item))}
              />
              <IconButton
                Icon={Trash2}
                label="Remove the {noun}"
                text="Remove"
                hint="Undo brings it back."
                onclick={() => remove(item)}
              />
            {/if}
          </div>
        </Section>
      </li>
    {/each}
  </ol>
</div>

<style>
  .list {
    margin-block: 6px;
    padding-block: 4px;
    border-block: 1px solid var(--line);
  }

  .actions {
    display: flex;
    justify-content: space-around;
  }

  .head {
    display: flex;
    align-items: center;
    justify-content: space-between;
    min-height: var(--row);
    padding-inline: 10px 4px;
  }

  h3 {
    color: var(--ink-soft);
    font: 600 var(--small) var(--sans);
    letter-spacing: 0.06em;
    text-transform: uppercase;
  }

  ol {
    padding: 0;
    list-style: none;
  }

  li {
    position: relative;
  }

  li :global(.usual:not(:hover, :focus-visible)) {
    opacity: 0.5;
  }

  li :global(.grip) {
    cursor: grab;
  }

  .dragged {
    z-index: 1;
    border-radius: var(--radius-large);
    background: var(--stone-raised);
    box-shadow: var(--floating);
    opacity: 0.85;
  }

  /* The gap that the dragged row would go to. */
  .target::after {
    position: absolute;
    inset: -1px 6px auto;
    z-index: 2;
    height: 2px;
    background: var(--accent);
    content: '';
  }

  .target.after::after {
    inset: auto 6px -1px;
  }
</style>
