// Finds and weighs the processes of a browser that a test has started. Linux only.
import { readFileSync, readdirSync } from 'node:fs';
import type { Browser } from '@playwright/test';

function readOr(path: string, otherwise: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    // A process may end at any moment.
    return otherwise;
  }
}

/** The browser's own process, then all that descend from it. */
export async function processesOf(browser: Browser): Promise<number[]> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  const all = readdirSync('/proc').map(Number).filter(Boolean);
  const parents = all.map((id) => Number(/^PPid:\s*(\d+)/m.exec(readOr(`/proc/${id}/status`, ''))?.[1]));
  const family = processInfo.filter(({ type }) => type === 'browser').map(({ id }) => id);
  for (const parent of family) family.push(...all.filter((_, index) => parents[index] === parent));
  return family;
}

/** The sum of their proportional set sizes, which counts a page that they share only once. */
export function residentBytes(processes: number[]): number {
  const kibibytes = (id: number) =>
    Number(/^Pss:\s*(\d+)/m.exec(readOr(`/proc/${id}/smaps_rollup`, 'Pss: 0'))?.[1] ?? 0);
  return processes.reduce((sum, id) => sum + kibibytes(id) * 1024, 0);
}
