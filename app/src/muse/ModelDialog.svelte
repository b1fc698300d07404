<!-- Sets up the optional language model. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { model } from './model.svelte';

  const { onclose }: { onclose: () => void } = $props();
  let dialog: HTMLDialogElement;
  const draft = $state({ ...model.settings, key: model.key });
  onMount(() => dialog.showModal());

  function adopt(isOn: boolean) {
    const { key, ...settings } = draft;
    model.key = key;
    model.settings = isOn ? { ...settings, isOn } : { ...model.settings, isOn };
    model.remember();
  }
</script>

<dialog class="card asking" aria-label="Language model" bind:this={dialog} {onclose}>
  <form method="dialog" onsubmit={() => adopt(true)}>
    <h2>Language model</h2>
    <p>
      Sentences work without one. A model can help with freer wording: it gets your sentence and two lines
      about the scene, and may only pick from burysu’s own actions.
    </p>
    <label>
      Server, OpenAI-compatible
      <input
        class="field"
        type="url"
        pattern="https?://.+"
        required
        placeholder="http://localhost:11434"
        bind:value={draft.url}
      />
    </label>
    <label>Model name<input class="field" placeholder="Any, for llama.cpp" bind:value={draft.name} /></label>
    <label>
      Key, forgotten when the page closes<input
        class="field"
        type="password"
        autocomplete="off"
        bind:value={draft.key}
      />
    </label>
    <label>
      Seconds to wait<input
        class="field"
        type="number"
        min="1"
        max="3600"
        required
        bind:value={draft.seconds}
      />
    </label>
    <div class="buttons">
      <button class="button strong">Use this model</button>
      <button class="button" type="button" onclick={() => (adopt(false), dialog.close())}>
        Stay offline
      </button>
    </div>
  </form>
</dialog>
