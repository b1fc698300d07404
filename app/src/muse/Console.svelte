<!-- The bar that takes console lines, and the button that saves the transcript. -->
<script lang="ts">
  import { ScrollText } from '@lucide/svelte';
  import type { Bytes } from '../bytes';
  import { download } from '../io/download';
  import { scene } from '../state/scene.svelte';
  import CommandBar from './CommandBar.svelte';

  const transcript = () => scene.engine.enqueue((handle) => handle.transcript() as Bytes);
</script>

<CommandBar
  id="console"
  label="Console"
  placeholder="Console: type help"
  hint="Everything in the studio has words. Type help to see them, and press Tab to complete one."
  run={(line) => scene.engine.request({ type: 'line', line })}
  complete={async (line) => (await scene.engine.query<string[]>({ type: 'complete', line })) ?? []}
>
  <button
    class="button round quiet"
    type="button"
    aria-label="Transcript"
    title="Save the transcript"
    data-hint="Save every edit so far as a .muse script. Opening it builds this scene again."
    onclick={() => download('the transcript', '.muse', transcript)}
  >
    <ScrollText />
  </button>
</CommandBar>
