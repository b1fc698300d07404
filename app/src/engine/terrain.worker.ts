/** Does the jobs of `terrain-worker.ts`. */

import { TerrainJobs, initSync } from '../../pkg/burysu.js';
import type { Bytes } from '../bytes';
import { messageOf } from '../errors';
import type { TerrainAnswer, TerrainRequest } from './terrain-worker';

let jobs: TerrainJobs | undefined;

const answer = (message: TerrainAnswer, transfer: Transferable[] = []) => postMessage(message, { transfer });

onmessage = ({ data: { module, header, arrays } }: MessageEvent<TerrainRequest>) => {
  try {
    const { memory } = initSync({ module });
    jobs ??= TerrainJobs.create();
    let reported = 0;
    const report = (share: number) => share > reported + 0.01 && answer({ share: (reported = share) });
    const result = jobs.run(header, arrays, report) as Bytes[];
    answer(
      { arrays: result, memory: memory.buffer.byteLength },
      result.map(({ buffer }) => buffer),
    );
  } catch (error) {
    // Rust ends with a trap when it cannot get more memory.
    const isTrap = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    const cause = messageOf(error);
    answer({ error: isTrap ? `the land could not be built, perhaps for want of memory (${cause})` : cause });
  }
};
