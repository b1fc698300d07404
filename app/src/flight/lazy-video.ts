/** Encodes the flight frame by frame through WebCodecs. The muxer is large, so this loads only when it is wanted. */

import {
  BufferTarget,
  CanvasSource,
  Mp4OutputFormat,
  Output,
  QUALITY_VERY_HIGH,
  StreamTarget,
  WebMOutputFormat,
  getFirstEncodableVideoCodec,
  type VideoCodec,
} from 'mediabunny';
import { imageOf, type Bytes } from '../bytes';
import type { Graphics } from '../engine/adapter';
import type { Size } from '../engine/display';
import type { Screen } from '../engine/engine';
import { RenderJob } from '../engine/render-job';

export type Container = 'webm' | 'mp4';

export interface VideoOptions {
  container: Container;
  size: Size;
  frames: number;
  fps: number;
  /** 0 draws the frames, and any more traces them. */
  samples: number;
}

const CODECS: Record<Container, VideoCodec[]> = { webm: ['vp9', 'vp8', 'av1'], mp4: ['avc', 'hevc'] };
const SCRATCH_FOLDER = 'videos';
const DAY_MS = 86_400_000;

export function codecFor(container: Container, [width, height]: Size): Promise<VideoCodec | null> {
  return getFirstEncodableVideoCodec(CODECS[container], { width, height, quality: QUALITY_VERY_HIGH });
}

/** A scratch file, so that a long video need not fit in memory. Its download is given a day to finish. */
async function scratchFile(): Promise<FileSystemFileHandle> {
  const folder = await (
    await navigator.storage.getDirectory()
  ).getDirectoryHandle(SCRATCH_FOLDER, { create: true });
  for await (const name of folder.keys()) {
    if (Number(name) < Date.now() - DAY_MS) await folder.removeEntry(name).catch(() => {});
  }
  return folder.getFileHandle(String(Date.now()), { create: true });
}

/** Each frame shows on `canvas`. It gives nothing if `goesOn`, told how many frames are done, says no. */
export async function encodeVideo(
  screen: Screen,
  graphics: Graphics,
  { container, size, frames, fps, samples }: VideoOptions,
  canvas: HTMLCanvasElement,
  goesOn: (done: number) => boolean,
): Promise<Blob | undefined> {
  const codec = await codecFor(container, size);
  if (!codec) throw new Error(`this browser cannot encode ${container.toUpperCase()} at ${size.join(' × ')}`);
  const file = await scratchFile().catch(() => undefined);
  const stream = await file?.createWritable().catch(() => undefined);
  const target = stream ? new StreamTarget(stream) : new BufferTarget();
  const output = new Output({
    format: container === 'mp4' ? new Mp4OutputFormat() : new WebMOutputFormat(),
    target,
  });
  [canvas.width, canvas.height] = size;
  const context = canvas.getContext('2d', { alpha: false });
  const source = new CanvasSource(canvas, { codec, quality: QUALITY_VERY_HIGH });
  output.addVideoTrack(source, { frameRate: fps });

  async function trace(frame: number) {
    const job = await RenderJob.begin(
      screen,
      graphics,
      { size, samples, aovs: 0, is_denoised: true, is_panorama: false },
      canvas,
    );
    try {
      while (!job.isDone && goesOn(frame)) await job.step();
    } finally {
      job.free();
    }
  }

  try {
    await output.start();
    for (let frame = 0; frame < frames; frame++) {
      screen.flyTo(frame / frames);
      if (samples > 0) await trace(frame);
      else context?.putImageData(imageOf((await screen.still(...size)) as Bytes, size[0]), 0, 0);
      if (!goesOn(frame + 1)) return;
      await source.add(frame / fps, 1 / fps);
    }
    await output.finalize();
    return target instanceof BufferTarget ? new Blob([target.buffer ?? '']) : await file?.getFile();
  } finally {
    if (output.state !== 'finalized') await output.cancel();
  }
}
