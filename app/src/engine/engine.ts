/** The wasm engine behind a queue: one request at a time in, one stream of events out. */

import init, {
  EngineHandle,
  compiledModule,
  type Screen,
  type Snapshot,
  type Transaction,
} from '../../pkg/burysu.js';
import wasmUrl from '../../pkg/burysu_bg.wasm?url';
import type { Bytes } from '../bytes';
import type { Event, Reply, Request } from '../generated/api';
import { run, type DocumentParts } from '../io/jobs';
import { paintOnPixels } from '../picture/annotations';
import { TerrainWorker } from './terrain-worker';

export type { Screen, Snapshot };
/** How much of its scene a PNG carries. The files bring hidden objects with them. */
export type Embedding = [withScene: boolean, withFiles: boolean];

/** The first download reads no models or pictures. A worker does, with the lazy module. */
function createHandle(): EngineHandle {
  const handle = EngineHandle.create();
  handle.runTerrainJobsWith(new TerrainWorker(compiledModule()));
  const inWorker = (type: 'model' | 'file') => (bytes: Bytes) =>
    run({ type, bytes }).catch((error: Error) => Promise.reject(error.message));
  handle.buildModelsWith(inWorker('model'));
  handle.runFileJobsWith(inWorker('file'));
  handle.annotateWith(paintOnPixels);
  return handle;
}

export class Engine {
  /** Called after each piece of work, with whatever happened during it. */
  onEvents: (events: Event[]) => void = () => {};

  readonly #handle = init({ module_or_path: wasmUrl }).then(() => (this.#loaded = createHandle()));
  #loaded: EngineHandle | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #transaction: Transaction | undefined;

  get isBusy(): boolean {
    return this.#waiting > 0;
  }

  /** Whether a transaction is open with nothing in it left to undo. */
  get isAtTransactionStart(): boolean {
    return this.#transaction?.isAtStart() ?? false;
  }

  async loaded(): Promise<void> {
    await this.#handle;
  }

  request(request: Request): Promise<Reply> {
    const isUndo = request.type === 'undo' || (request.type === 'line' && /^\s*undo\b/i.test(request.line));
    return this.enqueue(async (handle) =>
      isUndo && this.isAtTransactionStart
        ? { ok: false, error: 'there is nothing to undo in this Lab' }
        : JSON.parse(await handle.request(JSON.stringify(request))),
    );
  }

  /** Runs a line that ends in the name of the first of these files. The others are what that one may name. */
  lineWithFiles(line: string, files: [name: string, bytes: Uint8Array][]): Promise<Reply> {
    return this.enqueue(async (handle) => {
      files.forEach(([name, bytes]) => handle.offer(name, bytes));
      const request: Request = { type: 'line', line, file: files[0]?.[0] };
      return JSON.parse(await handle.request(JSON.stringify(request)).finally(() => handle.withdrawOffers()));
    });
  }

  /** Asks a question, without waiting for any work that is under way. */
  async query<T>(
    request: Extract<
      Request,
      { type: 'probe' | 'pick' | 'overlay' | 'annotations' | 'drawing' | 'locate' | 'complete' | 'quantity' }
    >,
  ): Promise<T | null> {
    return JSON.parse(await (await this.#handle).query(JSON.stringify(request)));
  }

  /** A language model's advice on a sentence. It rejects with the reason why there is none. */
  async queryModel(
    text: string,
    model: string,
    post: (body: string) => Promise<string>,
  ): Promise<Reply['value']> {
    return JSON.parse(await (await this.#handle).queryModel(text, model, post));
  }

  async cancel(): Promise<void> {
    (await this.#handle).cancel();
  }

  async progress(): Promise<[task: string, share: number] | null> {
    return JSON.parse((await this.#handle).progress());
  }

  open(name: string, bytes: Uint8Array): Promise<Reply> {
    return this.enqueue(async (handle) => JSON.parse(await handle.open(name, bytes)));
  }

  /** It rejects if the parts are no document. */
  openParts(name: string, { json, assets }: DocumentParts): Promise<Reply> {
    return this.enqueue(async (handle) => JSON.parse(await handle.openParts(name, json, assets)));
  }

  forgetHistory(): Promise<void> {
    return this.enqueue((handle) => handle.forgetHistory());
  }

  /** The document once all that was asked before is done. */
  parts(): Promise<DocumentParts> {
    return this.enqueue((handle) => {
      const snapshot = handle.snapshot();
      const assets = snapshot.assetIds().map((_, index) => snapshot.asset(index) as Bytes);
      const json = snapshot.json();
      snapshot.free();
      return { json, assets };
    });
  }

  /** The `.burysu` file. It rejects if the file would not open again. */
  documentFile(): Promise<Bytes> {
    return this.enqueue((handle) => handle.documentFile() as Bytes);
  }

  /** What a picture or a link would take of the scene, in words that follow "it carries". */
  carries(embedding: Embedding): Promise<string> {
    return this.enqueue((handle) => handle.carries(...embedding));
  }

  /** The document as it is now, whatever work is waiting. The caller frees it. */
  snapshot(): Snapshot | undefined {
    return this.#loaded?.snapshot();
  }

  /** Stops the screen's work, and takes back what asked for it since the revision `built`. */
  stopBuilding(built: number): Promise<void> {
    return this.enqueue((handle) => handle.stopBuilding(built));
  }

  /** Gathers the edits that follow, until `endTransaction` makes them one undo step or none. */
  beginTransaction(): Promise<void> {
    return this.enqueue(async (handle) => {
      this.#transaction ??= await handle.transaction();
    });
  }

  endTransaction(ending: 'apply' | 'cancel'): Promise<void> {
    return this.enqueue(async () => {
      await this.#transaction?.[ending]();
      this.#transaction?.free();
      this.#transaction = undefined;
    });
  }

  async screen(canvas: HTMLCanvasElement | undefined, isLowTier: boolean): Promise<Screen> {
    return (await this.#handle).screen(canvas, isLowTier);
  }

  async passOnEvents(): Promise<void> {
    this.onEvents(JSON.parse((await this.#handle).takeEvents()));
  }

  /** Runs work on the handle, once all that was asked before it is done. */
  enqueue<T>(work: (handle: EngineHandle) => T | Promise<T>): Promise<T> {
    this.#waiting += 1;
    const result = this.#queue
      .then(async () => work(await this.#handle))
      .finally(() => {
        this.#waiting -= 1;
        return this.passOnEvents();
      });
    this.#queue = result.catch(() => {});
    return result;
  }
}
