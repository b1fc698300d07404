// Packs three.js and three of its add-ons into the one file that goes out with every `three` export.
import { readFileSync } from 'node:fs';
import { build } from 'vite';

const ENTRY = '\0three';
const MODULES = [
  'three/webgpu',
  'three/addons/controls/OrbitControls.js',
  'three/addons/loaders/GLTFLoader.js',
  'three/addons/loaders/HDRLoader.js',
];

await build({
  configFile: false,
  logLevel: 'warn',
  publicDir: false,
  resolve: { alias: [{ find: /^three$/, replacement: 'three/webgpu' }] },
  plugins: [
    {
      name: 'entry',
      resolveId: (id) => (id === ENTRY ? id : null),
      load: (id) => (id === ENTRY ? MODULES.map((name) => `export * from '${name}';`).join('\n') : null),
    },
  ],
  build: {
    outDir: 'pkg',
    emptyOutDir: false,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      input: ENTRY,
      preserveEntrySignatures: 'strict',
      output: {
        entryFileNames: 'lazy-three.js',
        postBanner: `/* three.js\n\n${readFileSync('node_modules/three/LICENSE', 'utf8')}*/`,
      },
    },
  },
});
