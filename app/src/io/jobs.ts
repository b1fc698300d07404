/** Runs the work that needs the lazy WebAssembly module. Each job has a worker of its own, whose end frees its memory. */
import type { Bytes } from '../bytes';

/** The words of an `import` line. */
export type Settings = [name: string, value: string][];

/** What an import reads. */
export interface Upload {
  name: string;
  /** The files and folders that the user named. */
  inputs: string[];
  /** With those that lie beside them, or inside them. */
  files: [path: string, file: Blob][];
  /** Only if the user has asked for a place: its server's address, or nothing for the usual one. */
  server?: string;
}

/** The export crate's `ExportOptions`. */
export interface ExportOptions {
  target: string;
  name: string;
  size?: number;
  texture_size?: number;
  maps?: string[];
  tiles?: [number, number];
  max_error?: number;
  plants?: number;
  plant_detail?: string;
  backdrop?: boolean;
  no_instancing?: boolean;
  print?: PrintOptions;
}

export interface PrintOptions {
  width_mm?: number;
  base_mm?: number;
  exaggeration?: number;
  relief_mm?: number;
  bed_mm?: [number, number];
}

export interface PrintSize {
  size_mm: [number, number, number];
  /** The map's scale is 1 to this. */
  scale: number;
  exaggeration: number;
  /** Of tiles. */
  columns: number;
  rows: number;
}

export interface Manifest {
  /** Whether every check passed. */
  ok: boolean;
  width: number;
  height: number;
  range_m: [number, number];
  level_range_m?: [number, number];
  terrain_triangles?: number;
  plant_count?: number;
  print?: PrintSize & { included: string[] };
  /** Unreal has a scale, and Unity a size. */
  settings?: { scale?: number[]; size?: number[] };
  checks: { name: string; ok: boolean; found: string }[];
  warnings: string[];
}

/** A document's JSON and, apart from it, the bytes of its assets. */
export interface DocumentParts {
  json: string;
  assets: Bytes[];
}

export type Job =
  | { type: 'plan' | 'hillshade'; upload: Upload; settings: Settings }
  /** The engine crate's `ModelJob`. */
  | { type: 'model'; bytes: Bytes }
  /** What its `run_file_job` takes. */
  | { type: 'file'; bytes: Bytes }
  /** `query` is the page's own, which may ask for compatibility mode. */
  | { type: 'export'; scene: DocumentParts; options: ExportOptions; query: string };

export interface Results {
  plan: string;
  hillshade: ImageData;
  model: Bytes;
  file: Bytes;
  /** The zip is empty if a check failed. */
  export: { manifest: Manifest; zip: Bytes };
}

export type Progress = [task: string, share: number];
export type Answer = { result: Results[keyof Results] } | { error: string } | { progress: Progress };

/** The buffers that the worker takes over, to spare a copy. */
function transferable(job: Job): ArrayBuffer[] {
  if (job.type === 'model' || job.type === 'file') return [job.bytes.buffer];
  return job.type === 'export' ? job.scene.assets.map(({ buffer }) => buffer) : [];
}

export function run<T extends Job>(
  job: T,
  signal?: AbortSignal,
  onProgress?: (progress: Progress) => void,
): Promise<Results[T['type']]> {
  const worker = new Worker(new URL('./lazy.worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Results[T['type']]>((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = ({ message }) => reject(new Error(message ?? 'part of the studio could not be fetched'));
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      if ('progress' in data) onProgress?.(data.progress);
      else if ('error' in data) reject(new Error(data.error));
      else resolve(data.result as Results[T['type']]);
    };
    worker.postMessage(job, transferable(job));
  }).finally(() => worker.terminate());
}
