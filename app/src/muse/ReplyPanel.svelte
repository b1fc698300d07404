<!-- The replies to lines and sentences. The sheet has a row of its own under the picture, so it covers nothing. -->
<script lang="ts">
  import { sheet } from './reply-panel.svelte';

  /** Closing moves the picture's controls, so it waits for the whole click and not only for the press. */
  function closeAfter(click: MouseEvent) {
    const keepsIt = (target: EventTarget) => target instanceof HTMLElement && 'keepsSheet' in target.dataset;
    if (!click.composedPath().some(keepsIt)) sheet.content = undefined;
  }
</script>

<svelte:window onclick={closeAfter} />

{#if sheet.content}
  <section class="card" aria-label="Replies" data-keeps-sheet>{@render sheet.content()}</section>
{/if}

<style>
  /* The height is fixed, since the picture is drawn afresh whenever it changes. */
  section {
    display: flex;
    flex-direction: column;
    grid-area: sheet;
    height: clamp(96px, 20vh, 220px);
    margin-top: 8px;
    padding: 8px 14px;
  }
</style>
