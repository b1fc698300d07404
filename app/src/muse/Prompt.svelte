<!-- The bar that takes sentences, typed or spoken. -->
<script lang="ts">
  import { Bot, Mic } from '@lucide/svelte';
  import CommandBar from './CommandBar.svelte';
  import { Dictation } from './dictation.svelte';
  import { model } from './model.svelte';
  import OnDemand from '../workspace/OnDemand.svelte';
  import ConfirmDialog from '../controls/ConfirmDialog.svelte';

  const dictation = new Dictation();
  let line = $state('');
  let dialog = $state<'model' | 'dictation'>();

  function listen() {
    if (dictation.isListening) return dictation.stop();
    if (!dictation.isAllowed) return void (dialog = 'dictation');
    dictation.start((text) => (line = text));
    document.getElementById('prompt')?.focus();
  }

  function onanswer(agrees: boolean) {
    dialog = undefined;
    dictation.isAllowed = agrees;
    if (agrees) listen();
  }
</script>

<CommandBar
  id="prompt"
  label="Describe a scene"
  placeholder="Describe a scene: an island at dusk"
  hint="Say what you want in plain English, such as misty hills at dawn, or far fewer trees."
  run={(text) => model.prompt(text)}
  isProse
  bind:line
>
  {#if dictation.isOffered}
    <button
      class="button round quiet"
      type="button"
      aria-label="Dictate"
      title="Dictate"
      aria-pressed={dictation.isListening}
      data-hint="Speak a sentence, then press Enter."
      onclick={listen}
    >
      <Mic />
    </button>
  {/if}
  <button
    class="button round quiet"
    type="button"
    aria-label="Language model"
    title="Language model"
    aria-pressed={model.settings.isOn}
    data-hint={model.settings.isOn
      ? 'Sentences go to your language model first.'
      : 'Sentences are read offline. You can let a language model help.'}
    onclick={() => (dialog = 'model')}
  >
    <Bot />
  </button>
</CommandBar>
{#if dialog === 'model'}
  <OnDemand name="ModelDialog" onclose={() => (dialog = undefined)} />
{:else if dialog === 'dictation'}
  <ConfirmDialog title="Dictation" yes="Listen" {onanswer}>
    Your browser turns speech into text, and may send the audio to its maker’s servers to do so.
  </ConfirmDialog>
{/if}
