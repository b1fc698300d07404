import { createHash } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig, type Plugin } from 'vite';

/** Emits the service worker, headed by the list of files that it keeps. */
const offline: Plugin = {
  name: 'offline',
  generateBundle(_, bundle) {
    const copied = readdirSync('public', { recursive: true, encoding: 'utf8' });
    const files = ['./', ...Object.keys(bundle), ...copied.filter((name) => name.includes('.'))];
    const version = createHash('sha256').update(files.join()).digest('hex').slice(0, 12);
    const head = `const VERSION = '${version}';\nconst FILES = ${JSON.stringify(files)};\n`;
    const source = head + readFileSync('tools/service-worker.js', 'utf8');
    this.emitFile({ type: 'asset', fileName: 'service-worker.js', source });
  },
};

export default defineConfig({
  base: './',
  plugins: [svelte(), offline],
  build: {
    target: 'es2023',
    rolldownOptions: { input: readdirSync('.').filter((name) => name.endsWith('.html')) },
  },
});
