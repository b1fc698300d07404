<!-- The replies to lines and sentences. The panel has a row of its own under the picture, so it covers nothing. -->
<script lang="ts">
  import { replyPanel } from './reply-panel.svelte';

  /** Closing moves the picture's controls, so it waits for the whole click and not only for the press. */
  function closeAfter(click: MouseEvent) {
    const keepsIt = (target: EventTarget) =>
      target instanceof HTMLElement && 'keepsReplies' in target.dataset;
    if (!click.composedPath().some(keepsIt)) replyPanel.content = undefined;
  }
</script>

<svelte:window onclick={closeAfter} />

{#if replyPanel.content}
  <section class="card" aria-label="Replies" data-keeps-replies>{@render replyPanel.content()}</section>
{/if}

<style>
  /* The height is fixed, since the picture is drawn afresh whenever it changes. */
  section {
    display: flex;
    flex-direction: column;
    grid-area: replies;
    height: clamp(96px, 20vh, 220px);
    margin-top: 8px;
    padding: 8px 14px;
  }
</style>
