<!-- The status line, which explains whatever is pointed at, beside the two bars that take words. -->
<script lang="ts">
  import Altitude from '../handoff/Altitude.svelte';
  import Console from './Console.svelte';

  let hint = $state('');

  function explain({ target }: Event) {
    hint = (target instanceof Element && target.closest<HTMLElement>('[data-hint]')?.dataset.hint) || '';
  }
</script>

<svelte:document onpointerover={explain} onfocusin={explain} />

<footer>
  <p class="caption">{hint}</p>
  <div><Altitude /></div>
  <Console
    id="prompt"
    label="Describe a scene"
    placeholder="Describe a scene: an island at dusk"
    hint="Say what you want in plain English, such as misty hills at dawn, or far fewer trees."
    request={(text) => ({ type: 'prompt', text })}
  />
  <Console
    id="console"
    label="Console"
    placeholder="Console: type help"
    hint="Everything in the studio has words. Type help to see them."
    request={(line) => ({ type: 'line', line })}
  />
</footer>

<style>
  footer {
    display: grid;
    grid-area: console;
    grid-template-columns: minmax(0, 1fr) auto min(340px, 32%) min(220px, 22%);
    gap: 10px;
    align-items: center;
    height: 44px;
    padding: 0 10px 0 14px;
  }
</style>
