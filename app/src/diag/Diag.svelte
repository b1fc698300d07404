<!-- Runs every check and timing, and sums them up in a report. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { SIDE, type Harness } from './harness';
  import { CHECKS, run, withHarness, type Outcome } from './run';
  import { TIMINGS, time } from './timings';

  let outcomes = $state.raw<Outcome[]>([]);
  let device = $state.raw<string[]>([]);
  let times = $state.raw<[name: string, time: string][]>([]);
  let isDone = $state(false);
  let copying = $state('Copy the report');
  let field: HTMLTextAreaElement;

  const passed = $derived(outcomes.filter(({ fault }) => !fault).length);
  const verdict = $derived(`${passed} of ${CHECKS.length} checks passed`);
  const report = $derived(
    [
      [`burysu device report: ${isDone ? verdict : 'unfinished'}`, navigator.userAgent, ...device],
      outcomes.map(({ check, fault }) => (fault ? `FAIL ${check.name}: ${fault}` : `ok   ${check.name}`)),
      times.map((row) => row.join(': ')),
    ]
      .map((lines) => lines.join('\n'))
      .join('\n\n'),
  );

  async function describe({ device: { adapterInfo, features, limits } }: Harness) {
    const { vendor, architecture, description } = adapterInfo;
    return [
      `Adapter: ${[vendor, architecture, description].filter(Boolean).join(', ') || 'unnamed'}`,
      `Mode: ${features.has('core-features-and-limits') ? 'core' : 'compatibility'}, textures up to ${limits.maxTextureDimension2D}`,
    ];
  }

  async function copy() {
    field.select();
    copying = await navigator.clipboard.writeText(report).then(
      () => 'Copied',
      () => 'Selected: press Ctrl+C',
    );
  }

  onMount(async () => {
    device = await withHarness(describe).catch((error) => [`No device: ${error}`]);
    for (const check of CHECKS) outcomes = [...outcomes, await run(check)];
    for (const timing of TIMINGS) {
      times = [...times, [timing.name, await withHarness((harness) => time(harness, timing)).catch(String)]];
    }
    isDone = true;
  });
</script>

<main>
  <header>
    <h1>Test of the graphics device</h1>
    <p role="status">
      {isDone ? verdict : `Running: ${(CHECKS[outcomes.length] ?? TIMINGS[times.length])?.name}`}
    </p>
    <p class="caption">{device.join(' · ')}</p>
  </header>
  <ul>
    {#each outcomes as { check, picture, fault } (check)}
      <li class={{ card: fault }}>
        <canvas
          width={SIDE}
          height={SIDE}
          {@attach (canvas) => picture && canvas.getContext('2d')?.putImageData(picture, 0, 0)}
        ></canvas>
        <div>
          {check.name}
          <p class="caption">
            {#if fault}<b>Failed:</b> {fault}. {check.consequence}{:else}Passed{/if}
          </p>
        </div>
      </li>
    {/each}
  </ul>
  <h2>Frame times</h2>
  <dl>
    {#each times as [name, time] (name)}
      <dt>{name}</dt>
      <dd>{time}</dd>
    {/each}
  </dl>
  <h2>Report</h2>
  <textarea bind:this={field} class="field" aria-label="Report" readonly value={report}></textarea>
  <div class="buttons">
    <button class="button strong" onclick={copy}>{copying}</button>
    <a class="button" href="./{location.search}">Open the studio</a>
  </div>
</main>

<style>
  main {
    display: grid;
    gap: 14px;
    max-width: 1040px;
    margin: auto;
    padding: 28px;
  }

  h1 {
    margin-bottom: 6px;
    font-size: 24px;
  }

  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(230px, 1fr));
    gap: 4px;
    padding: 0;
  }

  li {
    display: flex;
    gap: 10px;
    align-items: center;
    padding: 4px;
    overflow-wrap: anywhere;
  }

  li.card {
    grid-column: 1 / -1;
  }

  b {
    color: var(--accent);
  }

  canvas {
    flex: none;
    width: 44px;
    border-radius: var(--radius);
    background: var(--night);
  }

  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 2px 24px;
  }

  textarea {
    height: 150px;
    padding: 8px;
  }

  a {
    text-decoration: none;
  }
</style>
