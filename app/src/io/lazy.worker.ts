/** Does one job of `jobs.ts`. */

import init, { Archive, Upload, buildModel, progress, runFileJob } from '../../pkg/lazy.js';
import wasmUrl from '../../pkg/lazy_bg.wasm?url';
import threeUrl from '../../pkg/lazy-three.js?url';
import { findGraphics } from '../engine/adapter';
import type { Bytes } from '../engine/engine';
import type { Answer, Job, Results } from './jobs';

const LARGEST_FILE = 2 ** 31 - 1;
const PIECE = 2 ** 24;

const answer = (message: Answer, transfer: Transferable[] = []) => postMessage(message, { transfer });

async function upload(file: File, sidecars: File[]): Promise<Upload> {
  if (file.size > LARGEST_FILE) throw new Error('the file is too large: the limit is 2 GiB');
  const upload = Upload.begin(file.name, file.size);
  for (let start = 0; start < file.size; start += PIECE) {
    upload.push(new Uint8Array(await file.slice(start, start + PIECE).arrayBuffer()));
  }
  for (const each of sidecars) upload.addSidecar(each.name, new Uint8Array(await each.arrayBuffer()));
  return upload;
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
    const file = await upload(job.file, job.sidecars);
    const settings = JSON.stringify(job.settings);
    if (job.type === 'plan') return [file.plan(settings)];
    const { pixels, width } = file.hillshade(settings);
    return [new ImageData(new Uint8ClampedArray(pixels), width)];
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
    (error) => answer({ error: error instanceof Error ? error.message : String(error) }),
  );
