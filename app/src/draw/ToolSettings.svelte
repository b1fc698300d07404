<!-- How to use the drawing tool, its settings, and buttons for what the keys do. -->
<script lang="ts">
  import { declared, titled } from '../parameters';
  import { sketch } from './sketch.svelte';
  import { TOOLS, type ToolName } from './tools';

  const STEPS = {
    place: 'Click where it should be, or drag from its middle to its edge.',
    line: 'Sketch it in one stroke, or click point by point and double-click the last.',
    outline: 'Sketch round it in one stroke, or click corner by corner and double-click the last.',
  };

  const { tool }: { tool: ToolName } = $props();
</script>

<h2>{titled(tool)}</h2>
<p>{TOOLS[tool].hint}</p>
<p class="caption">{STEPS[sketch.shape]}</p>
{#if tool === 'stamp'}
  <label class="setting" data-hint="For a file, you are asked which once you have placed it.">
    Form
    <select class="button small" bind:value={sketch.stampForm}>
      {#each declared('stamp.form').options as form (form)}<option value={form}>{titled(form)}</option>{/each}
    </select>
  </label>
{:else if tool === 'pad'}
  <label class="setting" data-hint="Draw its outline, in place of a circle.">
    Outlined
    <input type="checkbox" bind:checked={sketch.isPadOutlined} onchange={() => sketch.pickTool('pad')} />
  </label>
{:else if tool === 'area'}
  <label class="setting" data-hint={declared('area.clear').help}>
    Keep clear
    <input type="checkbox" bind:checked={sketch.keepsClear} />
  </label>
{/if}
<div class="buttons">
  {#if sketch.shape !== 'place'}
    <button
      class="button small strong"
      disabled={!sketch.canFinish}
      data-hint="Make it from these points. Enter does the same."
      onclick={() => sketch.finish()}
    >
      Finish
    </button>
    <button
      class="button small"
      disabled={sketch.points.length === 0}
      data-hint="Take the last point back. Backspace does the same."
      onclick={() => sketch.takeBack()}
    >
      Back
    </button>
  {/if}
  <button
    class="button small"
    data-hint="Put the tool down. Escape does the same."
    onclick={() => sketch.pickTool(undefined)}
  >
    Cancel
  </button>
</div>

<style>
  .buttons {
    margin-top: 6px;
  }
</style>
