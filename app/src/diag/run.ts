/** Runs one check on a device of its own, so that one which hangs or loses it spoils no other. */

import { messageOf } from '../errors';
import { BASICS } from './checks/basics';
import { DRAWS } from './checks/draws';
import { MEMORY } from './checks/memory';
import { UNIFORMS } from './checks/uniforms';
import { Harness, SIDE, ramp, type Check } from './harness';

export const CHECKS = [...BASICS, ...UNIFORMS, ...DRAWS, ...MEMORY];

/** Levels of 255 that rounding and filtering may account for. */
const TOLERANCE = 2;
const PATIENCE_MS = 30_000;

export interface Outcome {
  check: Check;
  picture?: ImageData;
  fault?: string;
}

export async function run(check: Check): Promise<Outcome> {
  try {
    const picture = await withHarness(async (harness) => {
      const own = await check.draw(harness);
      return own instanceof ImageData ? own : harness.read();
    });
    return { check, picture, fault: mismatch(picture, check) };
  } catch (error) {
    return { check, fault: messageOf(error) };
  }
}

/** The device has the default limits, as the studio's has. Any error on it fails the work. */
export async function withHarness<T>(work: (harness: Harness) => Promise<T>): Promise<T> {
  const device = await (await navigator.gpu.requestAdapter())?.requestDevice();
  if (!device) throw new Error('the browser no longer offers an adapter');
  const finish = async () => {
    const filters = ['validation', 'out-of-memory', 'internal'] as const;
    filters.forEach((filter) => device.pushErrorScope(filter));
    const result = await work(new Harness(device));
    const error = (await Promise.all(filters.map(() => device.popErrorScope()))).find(Boolean);
    if (error) throw new Error(error.message.trim());
    return result;
  };
  const giveUp = new Promise<never>((_, reject) => {
    setTimeout(() => reject(new Error(`no answer in ${PATIENCE_MS / 1000} s`)), PATIENCE_MS);
    void device.lost.then(({ message }) => reject(new Error(`the device was lost: ${message}`)));
  });
  return Promise.race([finish(), giveUp]).finally(() => device.destroy());
}

function mismatch({ data }: ImageData, { expected = ramp }: Check): string | undefined {
  const wrong = [];
  for (let index = 0; index < SIDE * SIDE; index++) {
    const [x, y] = [index % SIDE, Math.floor(index / SIDE)];
    const wanted = expected(x, y).map(Math.round);
    const found = data.subarray(index * 4, index * 4 + 3);
    if (wanted.some((level, channel) => Math.abs(level - (found[channel] ?? 0)) > TOLERANCE)) {
      wrong.push(`(${x}, ${y}) is ${found.join(' ')}, not ${wanted.join(' ')}`);
    }
  }
  return wrong[0] && `${wrong.length} of ${SIDE * SIDE} pixels are wrong; ${wrong[0]}`;
}
