<!-- A bar that takes words, with its history and what came of them. -->
<script lang="ts">
  import { tick } from 'svelte';
  import type { Request } from '../generated/api';
  import { scene } from '../state/scene.svelte';

  interface Props {
    id: string;
    label: string;
    placeholder: string;
    hint: string;
    request: (text: string) => Request;
  }

  const { id, label, placeholder, hint, request }: Props = $props();
  const KEPT = 100;

  let line = $state('');
  let transcript = $state.raw<{ line: string; answer: string; ok: boolean }[]>([]);
  let isOpen = $state(false);
  let log = $state<HTMLElement>();
  /** How many lines back the arrow keys have gone. */
  let recalled = 0;

  async function run(event: SubmitEvent) {
    event.preventDefault();
    const typed = line.trim();
    if (!typed) return;
    [line, recalled] = ['', 0];
    const {
      ok,
      error,
      message,
      value,
      warnings = [],
    } = await scene.busyWith(scene.engine.request(request(typed)));
    const answer = error ?? (/^document$/i.test(typed) ? JSON.stringify(value, null, 1) : message);
    transcript = [...transcript, { line: typed, answer: [answer, ...warnings].join('\n'), ok }].slice(-KEPT);
    await tick();
    log?.lastElementChild?.scrollIntoView();
  }

  function recall(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    if (event.key === 'Escape') event.currentTarget.blur();
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    recalled = Math.max(0, Math.min(transcript.length, recalled + step));
    line = transcript[transcript.length - recalled]?.line ?? '';
  }
</script>

<form onsubmit={run} onfocusin={() => (isOpen = true)} onfocusout={() => (isOpen = false)}>
  <div class="log card" role="log" tabindex="-1" hidden={!isOpen || transcript.length === 0} bind:this={log}>
    {#each transcript as entry (entry)}
      <div>
        <b>{entry.line}</b>
        <pre class={{ failed: !entry.ok }}>{entry.answer}</pre>
      </div>
    {/each}
  </div>
  <input
    {id}
    {placeholder}
    aria-label={label}
    data-hint={hint}
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    bind:value={line}
    onkeydown={recall}
  />
</form>

<style>
  form {
    position: relative;
  }

  input {
    width: 100%;
    height: 30px;
    padding: 0 14px;
    border: 0;
    border-radius: 15px;
    background: var(--stone-sunk);
    box-shadow: var(--hollow);
  }

  input::placeholder {
    color: var(--ink-soft);
  }

  .log {
    position: absolute;
    right: 0;
    bottom: 38px;
    width: max(100%, min(640px, 90vw));
    max-height: 38vh;
    padding: 10px 14px;
    overflow: auto;
  }

  pre {
    margin-bottom: 5px;
    color: var(--ink-soft);
    font-size: var(--small);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .failed {
    color: var(--accent);
  }
</style>
