// Writes src/generated from the engine's own schema, so that types and controls can never be stale.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { compile } from 'json-schema-to-typescript';
import { initSync, schema } from '../pkg/whole/burysu.js';
import { exportTargets, initSync as initLazy } from '../pkg/lazy.js';

initSync({ module: readFileSync('pkg/whole/burysu_bg.wasm') });
const { groups, lists, starters, ...api } = JSON.parse(schema());

// Beside a `$ref`, any other keyword makes the generator copy the type under a numbered name.
const plain = JSON.parse(JSON.stringify(api), (_, value) => (value?.$ref ? { $ref: value.$ref } : value));
const types = await compile(plain, 'Api', { additionalProperties: false, format: false });
const table = (/** @type {string} */ name, /** @type {unknown} */ value) =>
  `export const ${name} = ${JSON.stringify(value, null, 2)} as const;\n`;

mkdirSync('src/generated', { recursive: true });
writeFileSync('src/generated/api.ts', types);
writeFileSync(
  'src/generated/tables.ts',
  table('groups', groups) + table('lists', lists) + table('starters', starters),
);

initLazy({ module: readFileSync('pkg/lazy_bg.wasm') });
const { targets, maps, plant_details } = JSON.parse(exportTargets());
const icons = [...new Set(targets.map((/** @type {{ icon: string }} */ { icon }) => icon))].join(', ');
writeFileSync(
  'src/generated/targets.ts',
  `import { ${icons} } from '@lucide/svelte';\nexport const ICONS = { ${icons} };\n` +
    table('TARGETS', targets) +
    table('MAPS', maps) +
    table('PLANT_DETAILS', plant_details),
);
