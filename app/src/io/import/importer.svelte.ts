/** Whether the import dialog is open, and the elevation files that the user has brought. */

import { scene } from '../../state/scene.svelte';
import { toasts } from '../../state/toasts.svelte';
import { run, type Settings } from '../jobs';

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
  /** The names of those that were used. */
  sidecars: string[];
}

/** An elevation file, and the files that came with it. */
interface Upload {
  file: File;
  sidecars: File[];
}

/** The last attempt at importing a file. */
export interface Attempt extends Upload {
  settings: Settings;
  found?: Found;
  warnings: string[];
  error?: string;
}

/** A file with no header may need its size before it can be read at all. */
export const HEADERLESS = /\.(raw|r8|r16|r32|hgt)$/i;

/** Files that mean something only beside an elevation file. */
export const SIDECAR =
  /\.(prj|hdr|stx|msk|aux\.xml|wld|tfw|pgw|blw|(tiff?|png|exr|raw|r\d+|bil|bip|bsq|flt)w)$|(^|\.)manifest\.json$/i;

/** The scene may have been edited since these were applied, so they are sent again only when they change. */
const ALSO_EDITABLE = ['exaggeration', 'material', 'sea'];

/** The words that turn the scene of one import into that of the next, and keep its edits. */
function changes(before: Settings, after: Settings): Settings {
  const old = new Map(before);
  const next = new Map(after);
  return [
    ...after.filter(([name, value]) => !ALSO_EDITABLE.includes(name) || old.get(name) !== value),
    ...before.filter(([name]) => !next.has(name)).map(([name]): Settings[0] => [name, 'auto']),
    ['keep', 'yes'],
  ];
}

class Importer {
  isOpen = $state(false);
  attempt = $state.raw<Attempt>();
  /** By name, so that an `import` line can read them again. */
  readonly #files: Record<string, Upload> = Object.create(null);
  #reading = new AbortController();

  constructor() {
    const plan = async (name: string, settings: string) => {
      const upload = this.#files[name];
      if (!upload) throw 'open or drop it first, since a page cannot read files by their names';
      this.#reading.abort();
      this.#reading = new AbortController();
      const job = { type: 'plan', ...upload, settings: JSON.parse(settings) } as const;
      return run(job, this.#reading.signal).catch((error: Error) => Promise.reject(error.message));
    };
    void scene.engine.enqueue((handle) => handle.importWith(plan));
  }

  /** Imports a file with every setting guessed, and then shows the guesses. */
  async open(file: File, sidecars: File[]): Promise<boolean> {
    const attempt = await this.#import({ file, sidecars }, [], []);
    if (attempt.error && !HEADERLESS.test(file.name)) {
      toasts.show('error', attempt.error);
    } else {
      this.attempt = attempt;
      this.isOpen = true;
    }
    return !attempt.error;
  }

  /** Runs another line that reads an elevation file, such as a stamp's. */
  async runOn(line: string, upload: Upload) {
    const { name: file } = upload.file;
    this.#files[file] = upload;
    const reply = await scene.busyWith(scene.ask({ type: 'line', line, file }));
    reply.warnings?.forEach((warning) => toasts.show('warning', warning));
  }

  /** Reads the last file again, under the scene as the user has edited it. */
  async importAgain(settings: Settings, added: File[] = []): Promise<Attempt | undefined> {
    const last = this.attempt;
    if (!last) return;
    const isKept = (old: File) => added.every(({ name }) => name !== old.name);
    const sidecars = added.length > 0 ? [...added, ...last.sidecars.filter(isKept)] : last.sidecars;
    // If the stored values now mean something else, `low=auto` lets go of the scene's altitudes.
    const meaning = (of: Settings) =>
      String(of.filter(([name]) => ['byte_order', 'encoding'].includes(name)));
    const isReread = added.length > 0 || meaning(settings) !== meaning(last.settings);
    const words = last.found
      ? changes(isReread ? [...last.settings, ['low', '']] : last.settings, settings)
      : settings;
    const next = await this.#import({ file: last.file, sidecars }, settings, words);
    if (this.attempt !== last) return next;
    if (next.error) this.#files[last.file.name] = { file: last.file, sidecars: last.sidecars };
    this.attempt = next.error ? { ...last, error: next.error } : next;
    return next;
  }

  /** For a `.prj` or the like that is brought after its elevation file. */
  async addSidecars(files: File[]) {
    const stem = this.attempt?.file.name.replace(/\.[^.]*$/, '').toLowerCase();
    const belongs = ({ name }: File) => name === 'manifest.json' || name.toLowerCase().startsWith(`${stem}.`);
    if (!this.attempt || !files.some(belongs)) {
      throw new Error('choose or drop it together with the elevation file of the same name');
    }
    this.isOpen = true;
    await this.importAgain(this.attempt.settings, files);
  }

  async #import(upload: Upload, settings: Settings, words: Settings): Promise<Attempt> {
    const { name: file } = upload.file;
    this.#files[file] = upload;
    const line = ['import', ...words.map(([name, value]) => `${name}="${value}"`)].join(' ');
    const reply = await scene.busyWith(scene.engine.request({ type: 'line', line, file }));
    if (reply.message) toasts.show('note', reply.message);
    return {
      ...upload,
      settings,
      found: reply.value as unknown as Found,
      warnings: reply.warnings ?? [],
      error: reply.error ?? undefined,
    };
  }
}

export const importer = new Importer();
