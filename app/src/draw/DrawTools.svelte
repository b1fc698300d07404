<!-- The Draw palette's toolbar. -->
<script lang="ts" module>
  import type { Values } from '../state/scene.svelte';

  /** The camera that the Map button took over from. */
  let earlierView: Values | undefined;
</script>

<script lang="ts">
  import { Map as MapIcon } from '@lucide/svelte';
  import { titled } from '../parameters';
  import { walker } from '../picture/walker.svelte';
  import { scene } from '../state/scene.svelte';
  import { sketch } from './sketch.svelte';
  import { TOOLS, type ToolName } from './tools';

  const isMap = $derived(Boolean(scene.overlay?.map_width));

  function pick(tool: ToolName) {
    walker.stop();
    if (scene.isFlying) void scene.run('fly stop');
    sketch.pickTool(sketch.tool === tool ? undefined : tool);
  }

  function toggleMap() {
    const values = earlierView;
    earlierView = isMap ? undefined : scene.group('camera');
    if (isMap && values) void scene.apply({ type: 'set', group: 'camera', values });
    else void scene.run(isMap ? 'camera overview' : 'camera map');
  }
</script>

<button
  class="tile"
  aria-pressed={isMap}
  data-hint="See the land as a map, where drawing is easiest, or go back to the view."
  onclick={toggleMap}
>
  <span class="pebble"><MapIcon /></span>
  Map
</button>
<div class="row" role="group" aria-label="Drawing tools">
  {#each Object.keys(TOOLS) as ToolName[] as tool (tool)}
    {const { hint, icon } = TOOLS[tool]}
    <button class="tile" aria-pressed={sketch.tool === tool} data-hint={hint} onclick={() => pick(tool)}>
      <span class="pebble">
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={icon[0]} /><path class="mark" d={icon[1]} />
        </svg>
      </span>
      {titled(tool)}
    </button>
  {/each}
</div>

<style>
  .tile {
    width: clamp(48px, 4.8vw, 62px);
  }

  svg {
    width: 24px;
    fill: none;
    stroke: var(--ink);
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 1.3;
  }

  .mark {
    stroke: var(--accent);
    stroke-width: 1.9;
  }

  @media (width < 720px) {
    div {
      display: contents;
    }

    .tile {
      width: 46px;
    }
  }
</style>
