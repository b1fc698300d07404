<!-- The status line, which explains whatever is pointed at, beside the two bars that take words. -->
<script lang="ts">
  import Altitude from '../io/import/Altitude.svelte';
  import Console from '../muse/Console.svelte';
  import Prompt from '../muse/Prompt.svelte';
  import Remote from '../muse/Remote.svelte';

  let hint = $state('');

  function explain({ target }: Event) {
    hint = (target instanceof Element && target.closest<HTMLElement>('[data-hint]')?.dataset.hint) || '';
  }
</script>

<svelte:document onpointerover={explain} onfocusin={explain} />

<footer>
  <p class="caption">{hint}</p>
  <div><Altitude /><Remote /></div>
  <Prompt />
  <Console />
</footer>

<style>
  footer {
    display: grid;
    grid-area: console;
    grid-template-columns: minmax(0, 1fr) auto min(380px, 34%) min(250px, 22%);
    gap: 10px;
    align-items: center;
    height: 44px;
    padding: 0 10px 0 14px;
  }

  p {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
    line-height: 1.2;
  }

  div {
    display: flex;
    gap: 10px;
    align-items: center;
  }

  /* The status line needs a row of its own. */
  @media (720px <= width < 1000px) and (height >= 600px) {
    footer {
      grid-template: 38px 38px / minmax(0, 3fr) minmax(0, 1fr) minmax(0, 1fr);
      gap: 0 10px;
      height: auto;
    }

    footer > :global(form:last-of-type) {
      grid-column: 2 / 4;
    }

    div {
      grid-column: 2 / 4;
      justify-content: end;
    }
  }

  @media (width < 720px) {
    footer {
      grid-template-columns: 3fr 2fr;
      gap: 0 8px;
      height: auto;
      padding: 6px 8px;
    }

    /* A finger does not hover, so there is little to explain. */
    p {
      display: none;
    }

    div {
      grid-area: 2 / 1 / 3 / 3;
    }
  }
</style>
