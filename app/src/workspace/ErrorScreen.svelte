<!-- Takes the studio's place when it cannot run, and says what to do. -->
<script lang="ts">
  import type { Unsupported } from '../engine/adapter';

  const { reason, detail }: { reason: Unsupported | 'stopped'; detail?: string } = $props();

  const TEXTS = {
    insecure: [
      'WebGPU needs a secure address',
      'Browsers offer WebGPU only over https or on localhost. Open the studio at such an address.',
    ],
    'no-webgpu': [
      'This browser has no WebGPU',
      'Use a current Chrome, Edge, Safari or Firefox. On Linux, start Chromium with --enable-unsafe-webgpu.',
    ],
    'no-adapter': [
      'WebGPU found no graphics device',
      'Turn on hardware acceleration in the browser’s settings, and update the graphics driver. On Linux, start Chromium with ' +
        '--enable-unsafe-webgpu --enable-features=Vulkan; on a Raspberry Pi, with --enable-unsafe-webgpu --use-angle=gles --use-webgpu-adapter=opengles --enable-features=WebGPUCompatibilityMode.',
    ],
    stopped: ['The studio has stopped', 'Reload the page. Your work is among its recent scenes.'],
  } as const;
</script>

<main class="card" role="alert">
  <h1>{TEXTS[reason][0]}</h1>
  <p>{TEXTS[reason][1]}</p>
  <p class="caption">{detail ?? 'The command line needs no browser: burysu render -o picture.png'}</p>
  {#if reason === 'stopped'}<p class="caption"><a href="diag.html">Test the graphics device</a></p>{/if}
</main>

<style>
  main {
    display: grid;
    gap: 12px;
    max-width: min(520px, 100vw - 24px);
    margin: 20vh auto;
    padding: 28px;
  }

  a {
    color: var(--accent);
  }

  h1 {
    font-size: 24px;
  }
</style>
