// Drives the studio from outside: it builds an island, and rings its summit with mirror balls.
//   npx tsx tools/controller.ts [PORT]
// Then open the studio with ?repl=ws://127.0.0.1:7995
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';

interface Result {
  ok: boolean;
  error?: string;
  created?: number[];
  value?: unknown;
}

const server = new WebSocketServer({ host: '127.0.0.1', port: Number(process.argv[2] ?? 7995) });
await once(server, 'listening');
console.log(`ws://127.0.0.1:${(server.address() as AddressInfo).port}`);
const [studio] = (await once(server, 'connection')) as [WebSocket];

async function run(line: string): Promise<Result> {
  studio.send(line);
  const [message] = await once(studio, 'message');
  const result: Result = JSON.parse(String(message));
  if (!result.ok) throw new Error(`${line}: ${result.error}`);
  return result;
}

await run('preset island');
const [x, y, z] = (await run('get summit')).value as [number, number, number];
for (let step = 0; step < 6; step++) {
  const { created } = await run('add sphere mirror size=200');
  const angle = (step * Math.PI) / 3;
  await run(`move #${created?.[0]} to ${x + 600 * Math.cos(angle)} ${y + 150} ${z + 600 * Math.sin(angle)}`);
}
await run('select none');
studio.close();
server.close();
