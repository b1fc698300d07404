<!-- A bar that takes words, with its history and what came of them. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Reply } from '../generated/api';
  import { scene } from '../state/scene.svelte';
  import { replyPanel } from './reply-panel.svelte';

  interface Props {
    id: string;
    label: string;
    placeholder: string;
    hint: string;
    run: (text: string) => Promise<Reply>;
    /** What the last word could become. */
    complete?: (text: string) => Promise<string[]>;
    /** Whether its answers are sentences, not columns or code. */
    isProse?: boolean;
    line?: string;
    /** Buttons that sit at the bar's end. */
    children?: Snippet;
  }

  let {
    id,
    label,
    placeholder,
    hint,
    run,
    complete,
    isProse,
    line = $bindable(''),
    children,
  }: Props = $props();
  const KEPT = 100;
  const LONGEST_ANSWER = 20_000;

  interface Entry {
    /** What was typed, split round the word that its error is about. */
    parts: string[];
    answer: string;
    ok: boolean;
    /** The console lines that a sentence ran. */
    lines: string[];
  }

  let history = $state.raw<Entry[]>([]);
  let offers = $state.raw<string[]>([]);
  let input: HTMLInputElement;
  let log = $state<HTMLElement>();
  /** How many lines back the arrow keys have gone. */
  let recalled = 0;

  $effect(() => {
    const typed = line;
    if (!typed) offers = [];
    else void complete?.(typed).then((words) => typed === line && (offers = words));
  });

  $effect(() => {
    if (history.length + offers.length > 0 && document.activeElement === input) replyPanel.content = replies;
  });

  $effect(() => {
    if (history.length > 0) log?.lastElementChild?.scrollIntoView({ block: 'nearest' });
  });

  function linesOf(value: Reply['value']): string[] {
    const { lines } = (value ?? {}) as { lines?: unknown };
    return Array.isArray(lines) ? lines.map(String) : [];
  }

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    const typed = line.trim();
    if (!typed) return;
    line = '';
    recalled = 0;
    const {
      ok,
      error,
      message,
      value,
      span: [from, to] = [],
      warnings = [],
    } = await scene.busyWith(run(typed)).then((reply) => ({ ...reply, span: reply.span ?? undefined }));
    const said = error ?? (/^document$/i.test(typed) ? JSON.stringify(value, null, 1) : message) ?? '';
    const answer = [
      said.length > LONGEST_ANSWER ? `${said.slice(0, LONGEST_ANSWER)}…` : said,
      ...warnings,
    ].join('\n');
    const letters = [...typed];
    const parts =
      from === undefined
        ? [typed]
        : [letters.slice(0, from), letters.slice(from, to), letters.slice(to)].map((part) => part.join(''));
    history = [...history, { parts, answer, ok, lines: linesOf(value) }].slice(-KEPT);
  }

  /** The line with its last word taken as far as all these words agree. */
  function completed(words: string[]): string {
    let shared = words[0] ?? '';
    while (!words.every((word) => word.startsWith(shared))) shared = shared.slice(0, -1);
    const ending = words.length === 1 && !/[=.]$/.test(shared) ? ' ' : '';
    return shared ? line.slice(0, line.lastIndexOf(' ') + 1) + shared + ending : line;
  }

  function press(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    if (event.key === 'Escape') {
      replyPanel.content = undefined;
      event.currentTarget.blur();
    }
    // With nothing to complete, Tab moves the focus as it does everywhere.
    if (event.key === 'Tab' && !event.shiftKey && offers.length > 0) {
      event.preventDefault();
      line = completed(offers);
    }
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    recalled = Math.max(0, Math.min(history.length, recalled + step));
    line = history[history.length - recalled]?.parts.join('') ?? '';
  }
</script>

{#snippet replies()}
  <div class="log" role="log" tabindex="-1" bind:this={log}>
    {#each history as entry (entry)}
      {const [before, culprit, after] = $derived(entry.parts)}
      <div class="entry">
        <b>
          {before}{#if culprit}<mark>{culprit}</mark>{after}{/if}
        </b>
        <pre class={{ failed: !entry.ok, prose: isProse }}>{entry.answer}</pre>
        {#if entry.lines.length > 0}
          <details ontoggle={(event) => event.currentTarget.scrollIntoView({ block: 'nearest' })}>
            <summary>
              {entry.lines.length === 1 ? 'The line' : `The ${entry.lines.length} lines`} that did it
            </summary>
            <pre>{entry.lines.join('\n')}</pre>
          </details>
        {/if}
      </div>
    {/each}
  </div>
  {#if offers.length > 0}
    <div class="buttons offers" role="group" aria-label="Completions">
      {#each offers as word (word)}
        <button
          class="button small"
          type="button"
          tabindex="-1"
          onmousedown={(event) => event.preventDefault()}
          onclick={() => (line = completed([word]))}
        >
          {word}
        </button>
      {/each}
    </div>
  {/if}
{/snippet}

<form onsubmit={submit} data-keeps-replies data-tour={id}>
  <input
    {id}
    {placeholder}
    aria-label={label}
    data-hint={hint}
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    bind:this={input}
    bind:value={line}
    onfocus={() => (replyPanel.content = history.length + offers.length > 0 ? replies : undefined)}
    onkeydown={press}
  />
  {@render children?.()}
</form>

<style>
  form {
    display: flex;
    border-radius: 15px;
    background: var(--stone-sunk);
    box-shadow: var(--hollow);
  }

  input {
    width: 100%;
    height: 30px;
    padding: 0 0 0 14px;
    border: 0;
    border-radius: 15px;
    background: none;
    text-overflow: ellipsis;
  }

  input::placeholder {
    color: var(--ink-soft);
  }

  .log {
    flex: 1;
    min-height: 0;
    overflow: auto;
  }

  .entry {
    margin-bottom: 5px;
  }

  .offers {
    max-height: 60%;
    padding-block: 3px;
    overflow: auto;
  }

  summary {
    width: fit-content;
    color: var(--ink-soft);
    font-size: var(--small);
    cursor: pointer;
  }

  mark {
    background: none;
    color: var(--accent);
    text-decoration: underline wavy;
  }

  pre {
    color: var(--ink-soft);
    font-size: var(--small);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .prose {
    font: inherit;
  }

  .prose::first-letter {
    text-transform: uppercase;
  }

  .failed {
    color: var(--accent);
  }
</style>
