/** Runs terrain jobs one after another in a worker, so that the page never waits for the land. */
import type { Bytes } from '../bytes';

export interface TerrainRequest {
  /** The page's compiled engine. */
  module: WebAssembly.Module;
  header: string;
  arrays: Bytes[];
}

/** `memory` is the worker's size in bytes. */
export type TerrainAnswer = { share: number } | { arrays: Bytes[]; memory: number } | { error: string };

/** How often the engine hears of a job that is still running, in milliseconds. */
const NEWS_INTERVAL = 25;
/** How long an unwanted job has to end by itself, which keeps what the worker has prepared, in milliseconds. */
const GRACE = 60;
/** WebAssembly memory never shrinks, so a worker that has grown past this is ended once it has been idle a while. */
const LARGEST_IDLE_WORKER = 32 * 2 ** 20;
/** In milliseconds. */
const IDLE = 1000;

class Job {
  share = 0;
  resolve!: (arrays: Bytes[]) => void;
  reject!: (cause: string) => void;
  readonly #result = new Promise<Bytes[]>((resolve, reject) => Object.assign(this, { resolve, reject }));

  readonly header: string;
  readonly arrays: Bytes[];
  readonly cancel: () => void;

  constructor(header: string, arrays: Bytes[], cancel: (job: Job) => void) {
    this.header = header;
    this.arrays = arrays;
    this.cancel = () => cancel(this);
    // Nobody is left to hear why a cancelled job failed.
    this.#result.catch(() => {});
  }

  next(): Promise<Bytes[] | number> {
    const news = new Promise<number>((resolve) => setTimeout(() => resolve(this.share), NEWS_INTERVAL));
    return Promise.race([this.#result, news]);
  }
}

export class TerrainWorker {
  readonly #module: WebAssembly.Module;
  #worker: Worker | undefined;
  /** Its size in bytes after its last job. */
  #memory = 0;
  #running: Job | undefined;
  #waiting: Job[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
    this.#worker = this.#spawn();
  }

  start(header: string, arrays: Bytes[]): Job {
    const job = new Job(header, arrays, (job) => this.#cancel(job));
    this.#waiting.push(job);
    if (!this.#running) this.#runNext();
    return job;
  }

  /** The engine calls this as soon as a land is finished, since drawing it is when the browser is at its largest. */
  endIfLarge(): void {
    if (!this.#running && this.#memory > LARGEST_IDLE_WORKER) this.#end();
  }

  #spawn(): Worker {
    const worker = new Worker(new URL('./terrain.worker.ts', import.meta.url), { type: 'module' });
    worker.onerror = ({ message }) => this.#fail(message ?? 'part of the studio could not be fetched');
    worker.onmessage = ({ data }: MessageEvent<TerrainAnswer>) => {
      if (!this.#running) return;
      if ('share' in data) this.#running.share = data.share;
      else if ('error' in data) this.#fail(data.error);
      else this.#finish(data.arrays, data.memory);
    };
    return worker;
  }

  #runNext(): void {
    clearTimeout(this.#timer);
    this.#running = this.#waiting.shift();
    if (!this.#running) return;
    const { header, arrays } = this.#running;
    const request: TerrainRequest = { module: this.#module, header, arrays };
    this.#worker ??= this.#spawn();
    this.#worker.postMessage(
      request,
      arrays.map(({ buffer }) => buffer),
    );
  }

  #finish(arrays: Bytes[], memory: number): void {
    this.#running?.resolve(arrays);
    this.#runNext();
    this.#memory = memory;
    if (!this.#running) this.#timer = setTimeout(() => this.endIfLarge(), IDLE);
  }

  /** A module that has run out of memory cannot be used again, so the next job gets a new worker. */
  #fail(cause: string): void {
    this.#running?.reject(cause);
    this.#end();
    this.#runNext();
  }

  #cancel(job: Job): void {
    this.#waiting = this.#waiting.filter((other) => other !== job);
    if (job !== this.#running) return;
    // A busy worker hears no messages, and a static site cannot share memory with it, so it is ended.
    this.#timer = setTimeout(() => this.#fail('cancelled'), GRACE);
  }

  #end(): void {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#memory = 0;
  }
}
