<!-- The status line, which explains whatever is pointed at, and the console with its transcript. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { scene } from '../state/scene.svelte';

  const KEPT = 100;

  let hint = $state('');
  let line = $state('');
  let transcript = $state.raw<{ line: string; answer: string; ok: boolean }[]>([]);
  let isOpen = $state(false);
  let log = $state<HTMLElement>();
  /** How many lines back the arrow keys have gone. */
  let recalled = 0;

  function explain({ target }: Event) {
    hint = (target instanceof Element && target.closest<HTMLElement>('[data-hint]')?.dataset.hint) || '';
  }

  async function run(event: SubmitEvent) {
    event.preventDefault();
    const typed = line.trim();
    if (!typed) return;
    [line, recalled] = ['', 0];
    const { ok, error, message, value } = await scene.busyWith(
      scene.engine.request({ type: 'line', line: typed }),
    );
    const answer = error ?? (/^document$/i.test(typed) ? JSON.stringify(value, null, 1) : message);
    transcript = [...transcript, { line: typed, answer: answer ?? '', ok }].slice(-KEPT);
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

<svelte:document onpointerover={explain} onfocusin={explain} />

<footer>
  <p class="caption">{hint}</p>
  <form onsubmit={run} onfocusin={() => (isOpen = true)} onfocusout={() => (isOpen = false)}>
    <div
      class="log card"
      role="log"
      tabindex="-1"
      hidden={!isOpen || transcript.length === 0}
      bind:this={log}
    >
      {#each transcript as entry (entry)}
        <div>
          <b>{entry.line}</b>
          <pre class={{ failed: !entry.ok }}>{entry.answer}</pre>
        </div>
      {/each}
    </div>
    <input
      id="console"
      aria-label="Console"
      placeholder="Type a command, such as sky dusk, or help"
      data-hint="Everything in the studio has words. Type help to see them."
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      bind:value={line}
      onkeydown={recall}
    />
  </form>
</footer>

<style>
  footer {
    display: flex;
    grid-area: console;
    gap: 16px;
    align-items: center;
    height: 44px;
    padding: 0 10px 0 14px;
  }

  p {
    flex: 1;
  }

  form {
    position: relative;
    width: min(440px, 50%);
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
