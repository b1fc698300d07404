/** Whether the import dialog is open, and the elevation files that the user has brought. */

import { plain } from '../../state/plain';
import { scene } from '../../state/scene.svelte';
import { toasts } from '../../state/toasts.svelte';
import { run, type Settings, type Upload } from '../jobs';

/** What the importer read or guessed. */
export interface Found {
  /** By which the scene knows the land. */
  name: string;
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
  tiles: number;
  /** The first column and row that were kept, and how many of each. */
  crop: number[];
  /** Its latitude and longitude. */
  centre: string | null;
  credit: string | null;
}

/** The last attempt at an import. */
export interface Attempt {
  upload: Upload;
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

/** Of files that were chosen or dropped side by side. */
export function uploadOf(files: File[]): Upload {
  const names = files.map(({ name }) => name);
  const inputs = names.filter((name) => !SIDECAR.test(name));
  if (inputs.length === 0) inputs.push(...names.slice(0, 1));
  const name = inputs[0] + (inputs.length > 1 ? ` and ${inputs.length - 1} more` : '');
  return { name, inputs, files: files.map((file) => [file.name, file]) };
}

class Importer {
  isOpen = $state(false);
  /** While the user is asked for a place: the one to suggest, if any. */
  place = $state<string>();
  attempt = $state.raw<Attempt>();
  /** By name, so that an `import` line can read them again. */
  readonly #uploads = new Map<string, Upload>();
  /** The place that the user has just asked for. No other line may use the network. */
  #granted?: { upload: Upload; place?: string };
  #reading = new AbortController();

  constructor() {
    const plan = async (names: string, words: string) => {
      const settings: Settings = JSON.parse(words);
      const upload = this.#find(JSON.parse(names), new Map(settings).get('place'));
      this.#reading.abort();
      this.#reading = new AbortController();
      const job = { type: 'plan', upload, settings } as const;
      return run(job, this.#reading.signal).catch((error: Error) => Promise.reject(error.message));
    };
    void scene.engine.enqueue((handle) => handle.importWith(plan));
  }

  #find(names: string[], place?: string): Upload {
    if (names.length === 0) {
      if (this.#granted && this.#granted.place === place) return this.#granted.upload;
      this.place = place ?? '';
      throw 'real land comes over the network, so press "Fetch the land" to allow it';
    }
    const found = names.map((name) => {
      const among = [...this.#uploads.values()].findLast(({ inputs }) => inputs.includes(name));
      const upload = this.#uploads.get(name) ?? (among && { ...among, inputs: [name] });
      const which = names.length > 1 ? name : 'it';
      if (!upload) throw `open or drop ${which} first, since a page cannot read files by their names`;
      return upload;
    });
    const files = [...new Map(found.flatMap(({ files }) => files))];
    return { name: names.join(), inputs: found.flatMap(({ inputs }) => inputs), files };
  }

  /** Imports with every other setting guessed, and then shows the guesses. */
  async open(upload: Upload, settings: Settings = []): Promise<Attempt> {
    const attempt = await this.#import(upload, settings, settings);
    if (!attempt.error || HEADERLESS.test(upload.name)) {
      this.attempt = attempt;
      this.isOpen = true;
    } else if (upload.server === undefined) {
      toasts.show('error', attempt.error);
    }
    return attempt;
  }

  /** Runs another line that reads elevation files, such as a stamp's. */
  async runOn(line: string, upload: Upload) {
    this.#uploads.set(upload.name, upload);
    const reply = await scene.busyWith(scene.ask({ type: 'line', line, file: upload.name }));
    toasts.warn(reply.warnings);
  }

  /** Reads the last files again, under the scene as the user has edited it. */
  async importAgain(settings: Settings, added: File[] = []): Promise<Attempt | undefined> {
    const last = this.attempt;
    if (!last) return;
    const files = [...new Map([...last.upload.files, ...uploadOf(added).files])];
    const upload = added.length > 0 ? { ...last.upload, files } : last.upload;
    // If the stored values now mean something else, `low=auto` lets go of the scene's altitudes.
    const meaning = (of: Settings) =>
      String(of.filter(([name]) => ['byte_order', 'encoding', 'crs'].includes(name)));
    const isReread = added.length > 0 || meaning(settings) !== meaning(last.settings);
    const words = last.found
      ? changes(isReread ? [...last.settings, ['low', '']] : last.settings, settings)
      : settings;
    const next = await this.#import(upload, settings, words);
    if (this.attempt !== last) return next;
    if (next.error) this.#uploads.set(upload.name, last.upload);
    this.attempt = next.error ? { ...last, error: next.error } : next;
    return next;
  }

  /** For a `.prj` or the like that is brought after its elevation file. */
  async addSidecars(files: File[]) {
    const stems = this.attempt?.upload.inputs.map((name) => name.replace(/\.[^.]*$/, '').toLowerCase());
    const belongs = ({ name }: File) =>
      name === 'manifest.json' || stems?.some((stem) => name.toLowerCase().startsWith(`${stem}.`));
    if (!this.attempt || !files.some(belongs)) {
      throw new Error('choose or drop it together with the elevation file of the same name');
    }
    this.isOpen = true;
    await this.importAgain(this.attempt.settings, files);
  }

  async #import(upload: Upload, settings: Settings, words: Settings): Promise<Attempt> {
    const file = upload.server === undefined ? upload.name : undefined;
    if (file) this.#uploads.set(file, upload);
    else this.#granted = { upload, place: new Map(words).get('place') };
    const quoted = (value: string) => (value.includes('"') ? `'${value}'` : `"${value}"`);
    const line = ['import', ...words.map(([name, value]) => `${name}=${quoted(value)}`)].join(' ');
    const reply = await scene
      .busyWith(scene.engine.request({ type: 'line', line, file }))
      .finally(() => (this.#granted = undefined));
    if (reply.message) toasts.show('note', plain(reply.message));
    return {
      upload,
      settings,
      found: reply.value as unknown as Found,
      warnings: reply.warnings?.map(plain) ?? [],
      error: reply.error ? plain(reply.error) : undefined,
    };
  }
}

export const importer = new Importer();
