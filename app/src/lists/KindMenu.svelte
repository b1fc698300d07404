<!-- A button that adds to a list, and its menu of the kinds that the list may hold. -->
<script lang="ts">
  import { Plus } from '@lucide/svelte';
  import type { List } from '../generated/api';
  import { titled } from '../parameters';
  import { itemsIn, LISTS } from '../state/lists';

  interface Props {
    list: List;
    /** The button's full name, and the word that it shows. */
    label: string;
    text: string;
    /** If it is given, the button picks this kind without a menu. */
    onlyKind?: string;
    onpick: (kind: string) => void;
  }

  const { list, label, text, onlyKind, onpick }: Props = $props();
  const id = $props.id();
  /** Pixels between the menu and the window's edge. */
  const MARGIN = 8;

  let button: HTMLElement;
  let menu = $state<HTMLElement>();
  const isFull = $derived(itemsIn(list).length >= LISTS[list].most);

  /** The menu hangs from the button's right corner, as far as the window has room. */
  function open() {
    if (!menu) return;
    const { right, bottom } = button.getBoundingClientRect();
    menu.showPopover();
    menu.style.left = `${Math.max(MARGIN, right - menu.offsetWidth)}px`;
    menu.style.top = `${Math.max(MARGIN, Math.min(bottom + 4, innerHeight - MARGIN - menu.offsetHeight))}px`;
    menu.querySelector('button')?.focus();
  }

  function press(event: MouseEvent) {
    // The browser would open the menu without placing it. Closing it is left to the browser.
    if (menu?.matches(':popover-open')) return;
    event.preventDefault();
    if (onlyKind) onpick(onlyKind);
    else open();
  }

  function pick(kind: string) {
    menu?.hidePopover();
    onpick(kind);
  }

  function step(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const { previousElementSibling, nextElementSibling } = event.currentTarget;
    const next = { ArrowUp: previousElementSibling, ArrowDown: nextElementSibling }[event.key];
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.focus();
  }
</script>

<button
  class="button small"
  aria-label={label}
  data-hint={isFull ? `A terrain has room for ${LISTS[list].most} of these.` : `${label}.`}
  disabled={isFull}
  popovertarget={onlyKind ? undefined : id}
  bind:this={button}
  onclick={press}
>
  <Plus />{text}
</button>
{#if !onlyKind}
  <div {id} class="card" popover role="group" aria-label={label} bind:this={menu}>
    {#each LISTS[list].kinds as { word, help } (word)}
      <button data-hint={help} onclick={() => pick(word)} onkeydown={step}>
        <span class="name">{titled(word)}</span>
        <span class="caption">{help.split(/(?<=\.) /)[0]}</span>
      </button>
    {/each}
  </div>
{/if}

<style>
  .small {
    flex: none;
    gap: 2px;
    padding-left: 5px;
  }

  [popover] {
    inset: auto;
    width: 290px;
    max-height: calc(100dvh - 16px);
    padding: 6px;
    font-weight: 400;
  }

  [popover] button {
    display: grid;
    width: 100%;
    padding: 5px 10px;
    border-radius: var(--radius);
    outline-offset: -2px;
    text-align: left;
    white-space: normal;
  }

  [popover] button:hover {
    background: var(--stone);
    color: var(--accent);
  }

  .name {
    font: 14px var(--serif);
  }
</style>
