<!-- A top bar button that opens a list of commands, each with what it does. -->
<script lang="ts" module>
  import type { LucideIcon } from '@lucide/svelte';

  export type MenuItem = readonly [label: string, Icon: LucideIcon, hint: string, run: () => unknown];
</script>

<script lang="ts">
  interface Props {
    label: string;
    Icon: LucideIcon;
    hint: string;
    items: readonly MenuItem[];
  }

  const { label, Icon, hint, items }: Props = $props();
  const id = $props.id();
  let button: HTMLElement;
  let corner = $state([0, 0]);

  function place() {
    const { left, bottom } = button.getBoundingClientRect();
    corner = [left, bottom + 4];
  }
</script>

<button class="button quiet stacked" data-hint={hint} popovertarget={id} bind:this={button}>
  <Icon />{label}
</button>
<div
  {id}
  class="card"
  popover
  role="group"
  aria-label={label}
  style:left="min({corner[0]}px, 100vw - 308px)"
  style:top="{corner[1]}px"
  onbeforetoggle={place}
>
  {#each items as [label, Icon, hint, onclick] (label)}
    <button aria-label={label} popovertarget={id} popovertargetaction="hide" {onclick}>
      <Icon /><b>{label}</b><span class="caption">{hint}</span>
    </button>
  {/each}
</div>

<style>
  div {
    inset: auto;
    width: 300px;
    max-height: 75dvh;
    padding: 6px;
  }

  div button {
    display: grid;
    grid-template-columns: 26px 1fr;
    align-items: center;
    width: 100%;
    padding: 7px 10px;
    border-radius: var(--radius);
    outline-offset: -2px;
    text-align: left;
  }

  div button:hover {
    background: var(--stone);
    color: var(--accent);
  }

  b {
    font-weight: 600;
  }

  span {
    grid-column: 2;
  }
</style>
