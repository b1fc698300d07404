<!-- Objects by name, each with its eye and its lock. Only the rows in sight are made. -->
<script lang="ts">
  import { Eye, EyeOff, Lock, LockOpen } from '@lucide/svelte';
  import type { ObjectEntry } from '../generated/api';
  import { scene } from '../state/scene.svelte';

  const { objects, rows }: { objects: ObjectEntry[]; rows: number } = $props();
  const ROW = 28;

  let list: HTMLElement;
  let scrolled = $state(0);
  const first = $derived(Math.max(0, Math.floor(scrolled / ROW) - 2));
  const chosen = $derived(
    objects.findIndex(({ id }) => id === scene.state?.selection.at(scene.isGroupSelected ? 0 : -1)),
  );

  function choose(id: number, adds: boolean) {
    const isSecondClick = !adds && scene.isGroupSelected && scene.state?.selection[0] === id;
    void (isSecondClick ? scene.select([id]) : scene.choose(id, adds));
  }

  $effect(() => {
    const isOutOfSight = chosen * ROW < list.scrollTop || (chosen + 1 - rows) * ROW > list.scrollTop;
    if (chosen >= 0 && isOutOfSight) list.scrollTop = (chosen - rows / 2) * ROW;
  });
</script>

<div
  class="list"
  bind:this={list}
  style:max-height="{rows * ROW}px"
  onscroll={() => (scrolled = list.scrollTop)}
>
  <ul style:height="{objects.length * ROW}px" style:padding-top="{first * ROW}px">
    {#each objects.slice(first, first + rows + 5) as { id, name, kind, is_hidden, is_locked, group } (id)}
      <li style:height="{ROW}px">
        <button
          class={['name', { part: typeof group === 'number' && group !== id }]}
          aria-pressed={scene.state?.selection.includes(id)}
          data-hint={group === id
            ? `The ${kind} #${id}, with its boolean group. A second click selects this shape alone.`
            : `The ${kind} #${id}. Click to select it, and with Shift to select several.`}
          onclick={(event) => choose(id, event.shiftKey || event.ctrlKey || event.metaKey)}
        >
          <span class="caption">#{id}</span>
          {name}
        </button>
        <button
          class={{ usual: !is_hidden }}
          aria-label="{is_hidden ? 'Show' : 'Hide'} {name}"
          title={is_hidden ? 'Show' : 'Hide'}
          data-hint="Leave it out of the picture, or bring it back."
          onclick={() => scene.run(`${is_hidden ? 'show' : 'hide'} #${id}`)}
        >
          {#if is_hidden}<EyeOff />{:else}<Eye />{/if}
        </button>
        <button
          class={{ usual: !is_locked }}
          aria-label="{is_locked ? 'Unlock' : 'Lock'} {name}"
          title={is_locked ? 'Unlock' : 'Lock'}
          data-hint="A locked object cannot be moved, removed or picked."
          onclick={() => scene.run(`${is_locked ? 'unlock' : 'lock'} #${id}`)}
        >
          {#if is_locked}<Lock />{:else}<LockOpen />{/if}
        </button>
      </li>
    {/each}
  </ul>
</div>

<style>
  .list {
    flex: none;
    overflow: hidden auto;
  }

  ul {
    padding: 0;
  }

  li {
    display: grid;
    grid-template-columns: 1fr 28px 28px;
    border-radius: var(--radius);
  }

  li:has([aria-pressed='true']) {
    background: var(--stone-sunk);
    font-weight: 600;
  }

  button {
    outline-offset: -2px;
    line-height: 0;
  }

  button:hover {
    color: var(--accent);
  }

  .name {
    padding-left: 6px;
    overflow: hidden;
    line-height: 1;
    text-align: left;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .part {
    padding-left: 20px;
  }

  .usual:not(:hover, :focus) {
    opacity: 0.45;
  }
</style>
