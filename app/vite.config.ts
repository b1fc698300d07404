import { createHash } from 'node:crypto';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { extname, sep } from 'node:path';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig, type Plugin } from 'vite';

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  'media-src blob:',
  "font-src 'self'",
  "manifest-src 'self'",
  // Users name their own language model's server, and their own `?repl=` socket.
  "connect-src 'self' http: https: ws: wss: blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Gives every page the policy, as a tag, so that it holds on any server. */
const contentSecurity: Plugin = {
  name: 'content-security',
  transformIndexHtml: (html) =>
    html.replace(
      '<meta charset="utf-8" />',
      `$&\n    <meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
    ),
};

/** Writes the service worker, headed by the list of files that it keeps: all that the build has written. */
const offline: Plugin = {
  name: 'offline',
  writeBundle({ dir }) {
    const names = readdirSync(`${dir}`, { recursive: true, encoding: 'utf8' }).filter(extname).sort();
    const hash = createHash('sha256');
    for (const name of names) hash.update(name).update(readFileSync(`${dir}/${name}`));
    const files = ['./', ...names.map((name) => name.replaceAll(sep, '/'))];
    const head = `const VERSION = '${hash.digest('hex').slice(0, 12)}';\nconst FILES = ${JSON.stringify(files)};\n`;
    writeFileSync(`${dir}/service-worker.js`, head + readFileSync('tools/service-worker.js', 'utf8'));
  },
};

/** Fails the build if our own files import each other in a circle. ESLint's rule cannot see into components. */
const noImportCycles: Plugin = {
  name: 'no-import-cycles',
  onLog(_, { code, message, ids = [] }) {
    if (code !== 'CIRCULAR_DEPENDENCY') return;
    if (ids.some((id) => id.includes('node_modules'))) return false;
    this.error(message);
  },
};

const checks = { bundlerTimings: false, circularDependency: true };

export default defineConfig({
  base: './',
  plugins: [svelte(), contentSecurity, offline, noImportCycles],
  worker: { plugins: () => [noImportCycles], rolldownOptions: { checks } },
  build: {
    target: 'es2023',
    rolldownOptions: {
      input: readdirSync('.').filter((name) => name.endsWith('.html')),
      checks,
    },
  },
});
