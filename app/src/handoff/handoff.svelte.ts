/** Which dialog is open, and the elevation files that the user has brought. */

import { scene } from '../state/scene.svelte';
import { toasts } from '../state/toasts.svelte';
import { run, type Settings } from './jobs';

/** What the importer read or guessed. */
export interface Found {
  file_size: [number, number];
  voids: number;
  resolution: number;
  cell: [number, number];
  size: number;
  low: number;
  high: number;
  material: string;
  sea: boolean;
}

/** The last attempt at importing a file. */
export interface Attempt {
  file: File;
  settings: Settings;
  found?: Found;
  warnings: string[];
  error?: string;
}

/** A file with no header may need its size before it can be read at all. */
export const HEADERLESS = /\.(raw|r8|r16|r32|hgt)$/i;

class Handoff {
  isExportOpen = $state(false);
  isImportOpen = $state(false);
  attempt = $state.raw<Attempt>();
  /** By name, so that an `import` line can read them again. */
  readonly #files: Record<string, File> = Object.create(null);
  #reading = new AbortController();

  constructor() {
    const plan = async (name: string, settings: string) => {
      const file = this.#files[name];
      if (!file) throw 'open or drop it first, since a page cannot read files by their names';
      this.#reading.abort();
      this.#reading = new AbortController();
      const job = { type: 'plan', file, settings: JSON.parse(settings) } as const;
      return run(job, this.#reading.signal).catch((error: Error) => Promise.reject(error.message));
    };
    void scene.engine.enqueue((handle) => handle.importWith(plan));
  }

  /** Imports a file with every setting guessed, and then shows the guesses. */
  async open(file: File): Promise<boolean> {
    this.#files[file.name] = file;
    const attempt = await this.import(file, []);
    if (attempt.error && !HEADERLESS.test(file.name)) toasts.show('error', attempt.error);
    else [this.attempt, this.isImportOpen] = [attempt, true];
    return !attempt.error;
  }

  async import(file: File, settings: Settings): Promise<Attempt> {
    const line = ['import', ...settings.map(([name, value]) => `${name}="${value}"`)].join(' ');
    const reply = await scene.busyWith(scene.engine.request({ type: 'line', line, file: file.name }));
    if (reply.message) toasts.show('note', reply.message);
    return {
      file,
      settings,
      found: reply.value as unknown as Found,
      warnings: reply.warnings ?? [],
      error: reply.error ?? undefined,
    };
  }
}

export const handoff = new Handoff();
