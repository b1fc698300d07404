<!-- Whether the Raise and Carve brushes work before drainage. -->
<script lang="ts">
  import { workspace } from '../state/workspace.svelte';
</script>

<label
  class="setting"
  data-hint="Raise and Carve work before the rivers, which then cut valleys into what you made."
>
  Grow valleys
  <input type="checkbox" bind:checked={workspace.growsValleys} />
</label>
