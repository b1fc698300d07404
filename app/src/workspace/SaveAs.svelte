<!-- Asks what a saved scene should be called. -->
<script lang="ts">
  import { autosave } from '../io/autosave.svelte';
  import { saveScene } from '../io/save';
  import { workspace } from '../state/workspace.svelte';

  let dialog: HTMLDialogElement;
  let name = $derived(workspace.name);
  $effect(() => (workspace.isNaming ? dialog.showModal() : dialog.close()));

  function save() {
    autosave.rename(name.replace(/\.burysu$/i, ''));
    void saveScene();
  }
</script>

<dialog
  class="card asking"
  aria-label="Save as"
  bind:this={dialog}
  onclose={() => (workspace.isNaming = false)}
>
  <form method="dialog" onsubmit={save}>
    <h2>Save as</h2>
    <label>File name<input class="field" required bind:value={name} /></label>
    <div class="buttons">
      <button class="button strong">Save the scene</button>
      <button class="button" type="button" onclick={() => dialog.close()}>Not now</button>
    </div>
  </form>
</dialog>

<style>
  input {
    margin-top: 4px;
  }
</style>
