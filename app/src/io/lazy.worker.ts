/** Does one job of `jobs.ts`. */

import init, {
  Archive,
  Upload,
  buildModel,
  checkTile,
  progress,
  runFileJob,
  wantedTiles,
} from '../../pkg/lazy.js';
import wasmUrl from '../../pkg/lazy_bg.wasm?url';
import threeUrl from '../../pkg/lazy-three.js?url';
import { imageOf, type Bytes } from '../bytes';
import { findGraphics } from '../engine/adapter';
import { messageOf } from '../errors';
import { fetchTiles } from './import/tiles';
import type { Answer, Job, Results, Upload as UploadedFiles } from './jobs';

/** Workers have it, and it lets the readers take one tile at a time. */
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const answer = (message: Answer, transfer: Transferable[] = []) => postMessage(message, { transfer });

async function upload({ inputs, files: own, server }: UploadedFiles, settings: string): Promise<Upload> {
  const files =
    server === undefined ? own : await fetchTiles(JSON.parse(wantedTiles(settings, server)), checkTile);
  const reader = new FileReaderSync();
  const read = (index: number, start: number, end: number) =>
    reader.readAsArrayBuffer(files[index]?.[1].slice(start, end) ?? new Blob());
  const lengths = files.map(([path, { size }]) => [path, size]);
  return new Upload(JSON.stringify(inputs), JSON.stringify(lengths), read, server);
}

/** Without it, the exported page loads three.js from the web, and a warning says so. */
async function threeJs(): Promise<Uint8Array | undefined> {
  const response = await fetch(threeUrl).catch(() => undefined);
  return response?.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
}

async function perform(job: Job): Promise<[Results[keyof Results], Transferable[]?]> {
  await init({ module_or_path: wasmUrl });
  if (job.type === 'model' || job.type === 'file') {
    const built = (job.type === 'model' ? buildModel : runFileJob)(job.bytes) as Bytes;
    return [built, [built.buffer]];
  }
  if (job.type !== 'export') {
    const settings = JSON.stringify(job.settings);
    const file = await upload(job.upload, settings);
    if (job.type === 'plan') return [file.plan(settings)];
    const { pixels, width } = file.hillshade(settings);
    return [imageOf(pixels as Bytes, width)];
  }
  if (typeof (await findGraphics(new URLSearchParams(job.query))) === 'string') {
    throw new Error('this browser has no WebGPU in workers; the command line can export a saved scene');
  }
  setInterval(() => {
    const news = JSON.parse(progress());
    if (news) answer({ progress: news });
  }, 100);
  const library = job.options.target === 'three' ? await threeJs() : undefined;
  const archive = await Archive.of(job.scene.json, job.scene.assets, JSON.stringify(job.options), library);
  const result = { manifest: JSON.parse(archive.manifest), zip: archive.intoBytes() as Bytes };
  return [result, [result.zip.buffer]];
}

onmessage = ({ data }: MessageEvent<Job>) =>
  perform(data).then(
    ([result, transfer]) => answer({ result }, transfer),
    (error) => answer({ error: messageOf(error) }),
  );
