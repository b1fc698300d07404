// Prints what the Khronos validator has against a .glb file, and fails if it has anything.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const file = new Uint8Array(readFileSync(process.argv[2] ?? ''));
const { issues } = await createRequire(import.meta.url)('gltf-validator').validateBytes(file, {
  maxIssues: 0,
});
// The higher severities are mere information.
const faults = issues.messages.filter(({ severity }: { severity: number }) => severity < 2);
console.log(faults.slice(0, 20));
process.exitCode = Math.min(faults.length, 1);
