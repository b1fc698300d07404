<!-- Asks leave before something that cannot be taken back. -->
<script lang="ts">
  import { onMount, type Snippet } from 'svelte';

  interface Props {
    title: string;
    yes: string;
    no?: string;
    onanswer: (agrees: boolean) => void;
    children: Snippet;
  }

  const { title, yes, no = 'Not now', onanswer, children }: Props = $props();
  let dialog: HTMLDialogElement;
  onMount(() => dialog.showModal());
</script>

<dialog
  class="card asking"
  aria-label={title}
  bind:this={dialog}
  onclose={() => onanswer(dialog.returnValue === 'yes')}
>
  <form method="dialog">
    <h2>{title}</h2>
    <p>{@render children()}</p>
    <div class="buttons">
      <button class="button">{no}</button>
      <button class="button strong" value="yes">{yes}</button>
    </div>
  </form>
</dialog>
