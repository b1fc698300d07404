/**
 * One scene's autosave, as a folder of the origin-private file system.
 *
 * Two slots take turns, each headed by a checksum, so a torn write leaves the one before it. Assets lie beside them as
 * plain bytes under their own hashes, and are written only once. A closing tab cannot wait for files, so it leaves its
 * last slot in `localStorage`, which is synchronous.
 */

import type { Bytes } from '../bytes';
import type { Snapshot } from '../engine/engine';
import type { DocumentParts } from './jobs';

export interface Label {
  name: string;
  /** Whether the user has this very state as a file. */
  isSaved?: boolean;
}

/** `time` is in milliseconds since 1970. */
export type Summary = Label & { time: number };

interface Slot extends Summary {
  document: object;
  /** The assets that lie beside it. */
  assetIds: string[];
  /** Those that a closing tab had not yet written, in Base64. */
  inlineAssets?: Record<string, string>;
}

const SLOTS = ['slot-0', 'slot-1'] as const;
const TRIED = 'tried';
const THUMBNAIL = 'thumbnail';
const CLOSING_KEY = 'autosave/';
/** Browsers keep about 5 million characters in `localStorage`, so more bytes than this are not worth encoding. */
const MOST_CLOSING_BYTES = 4 * 2 ** 20;

/** Version 1.0 kept an asset in Base64 under its bare id, and those are still read. */
const assetFile = (id: string) => `${id}.bin`;

export class SceneStore {
  /** Of the newest slot that this tab has read or written. */
  #time: number | undefined;
  /** The assets that the newest slot file needs. */
  #assetIds: string[] = [];
  #newestFile: string | undefined;
  #unlock: (() => Promise<unknown>) | undefined;

  constructor(readonly id = `burysu-${crypto.randomUUID()}`) {}

  static async all(): Promise<SceneStore[]> {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(CLOSING_KEY));
    const ids = new Set(keys.map((key) => key.slice(CLOSING_KEY.length)));
    for await (const id of (await root()).keys()) ids.add(id);
    return [...ids].map((id) => new SceneStore(id));
  }

  /** The ids of the scenes that some tab has open. */
  static async lockedIds(): Promise<(string | undefined)[]> {
    return (await navigator.locks.query()).held?.map((lock) => lock.name) ?? [];
  }

  get isLocked(): boolean {
    return this.#unlock !== undefined;
  }

  get isEmpty(): boolean {
    return this.#time === undefined;
  }

  /** Takes the right to write, until `unlock` or the tab's end. False if another tab has it. */
  lock(): Promise<boolean> {
    return new Promise((answer, refuse) => {
      const held = navigator.locks.request(this.id, { ifAvailable: true }, async (lock) => {
        if (!lock) return answer(false);
        await new Promise<void>((release) => {
          this.#unlock = () => (release(), held);
          answer(true);
        });
      });
      held.catch(refuse);
    });
  }

  async unlock() {
    const unlock = this.#unlock;
    this.#unlock = undefined;
    await unlock?.();
  }

  /** Whether it has been neither written nor deleted since this object last had it locked. */
  async isUnchanged(): Promise<boolean> {
    return (await this.summary())?.time === this.#time;
  }

  /** It is done with `snapshot` before it first waits. */
  async write(label: Label, snapshot: Snapshot) {
    const assetIds = snapshot.assetIds();
    const newAssets = this.#unwrittenAssets(snapshot).map(
      ([id, index]) => [id, snapshot.asset(index)] as const,
    );
    const time = this.#nextTime();
    const text = slotText({ ...label, time, assetIds }, snapshot);
    const folder = await this.#folder(true);
    for (const [id, asset] of newAssets) await writeFile(folder, assetFile(id), asset as Bytes);
    await this.#writeSlot(folder, text, time);

    const assetFiles = [...this.#assetIds, ...assetIds].flatMap((id) => [id, assetFile(id)]);
    const needed = [...SLOTS, TRIED, THUMBNAIL, ...assetFiles];
    this.#assetIds = assetIds;
    for await (const name of folder.keys()) if (!needed.includes(name)) await folder.removeEntry(name);
  }

  /** Writes without waiting. It throws if there is no room, which is a few megabytes. */
  writeOnClosing(label: Label, snapshot: Snapshot) {
    const assetIds = snapshot.assetIds().filter((id) => this.#assetIds.includes(id));
    const unwritten = this.#unwrittenAssets(snapshot);
    const bytes = unwritten.reduce((sum, [, index]) => sum + snapshot.assetLength(index), 0);
    if (bytes > MOST_CLOSING_BYTES) throw new Error('its new assets are too large');
    const inlineAssets = Object.fromEntries(
      unwritten.map(([id, index]) => [id, snapshot.assetAsBase64(index)]),
    );
    const time = this.#nextTime();
    localStorage.setItem(this.#closingKey, slotText({ ...label, time, assetIds, inlineAssets }, snapshot));
    this.#time = time;
  }

  /** Moves what a closed tab left in `localStorage` into the folder, to make room for the next one. */
  async settle() {
    const text = localStorage.getItem(this.#closingKey);
    if (!text || !(await this.lock())) return;
    try {
      this.#newestFile = (await this.#slots()).find(([, file]) => file)?.[1];
      await this.#writeSlot(await this.#folder(true), text, JSON.parse(text).time);
    } finally {
      await this.unlock();
    }
  }

  /** Of the newest slot that is intact. */
  async summary(): Promise<Summary | undefined> {
    const [slot] = (await this.#slots())[0] ?? [];
    return slot && { name: slot.name, time: slot.time, isSaved: slot.isSaved };
  }

  /** The newest save that is whole. Later writes go on from it. */
  async read(): Promise<(Label & { parts: DocumentParts }) | undefined> {
    const folder = await this.#existingFolder();
    const slots = await this.#slots();
    for (const [{ name, isSaved, document, assetIds, inlineAssets }, file] of slots) {
      const stored = await Promise.all(assetIds.map((id) => readAsset(folder, id)));
      if (stored.includes(undefined)) continue;
      this.#time = slots[0]?.[0].time;
      this.#assetIds = assetIds;
      this.#newestFile = file;
      const inBase64 = assetIds.flatMap((id, at) =>
        typeof stored[at] === 'string' ? [[id, stored[at]]] : [],
      );
      const json = JSON.stringify({
        ...document,
        assets: { ...Object.fromEntries(inBase64), ...inlineAssets },
      });
      return { name, isSaved, parts: { json, assets: stored.filter((asset) => typeof asset === 'object') } };
    }
  }

  /** As a data URL. */
  async thumbnail(): Promise<string | undefined> {
    return readChecked(await this.#existingFolder(), THUMBNAIL);
  }

  async writeThumbnail(url: string) {
    await writeChecked(await this.#folder(true), THUMBNAIL, url);
  }

  /** Notes that it is being opened. If the note outlives the tab, this scene may be what killed it. */
  async markTried(isTried: boolean) {
    const folder = await this.#folder(false);
    await (isTried ? writeChecked(folder, TRIED, TRIED) : folder.removeEntry(TRIED));
  }

  async wasTried(): Promise<boolean> {
    return (await readChecked(await this.#existingFolder(), TRIED)) !== undefined;
  }

  async remove() {
    if (await this.#existingFolder()) await (await root()).removeEntry(this.id, { recursive: true });
    localStorage.removeItem(this.#closingKey);
  }

  get #closingKey(): string {
    return CLOSING_KEY + this.id;
  }

  /** The newest slot must win even if the clock has been put back. */
  #nextTime(): number {
    return Math.max(Date.now(), (this.#time ?? 0) + 1);
  }

  #unwrittenAssets(snapshot: Snapshot): [id: string, index: number][] {
    return snapshot.assetIds().flatMap((id, index) => (this.#assetIds.includes(id) ? [] : [[id, index]]));
  }

  async #writeSlot(folder: FileSystemDirectoryHandle, text: string, time: number) {
    const file = this.#newestFile === SLOTS[0] ? SLOTS[1] : SLOTS[0];
    await writeChecked(folder, file, text);
    this.#newestFile = file;
    this.#time = Math.max(time, this.#time ?? 0);
    // A slot that was left meanwhile is newer than this one.
    if (this.#time === time) localStorage.removeItem(this.#closingKey);
  }

  async #folder(create: boolean) {
    return (await root()).getDirectoryHandle(this.id, { create });
  }

  #existingFolder() {
    return this.#folder(false).catch(() => undefined);
  }

  /** The intact ones, newest first, each with its file's name if it has one. */
  async #slots(): Promise<[Slot, string?][]> {
    const folder = await this.#existingFolder();
    const closing = localStorage.getItem(this.#closingKey);
    const slots: [Slot, string?][] = closing ? [[JSON.parse(closing)]] : [];
    for (const file of SLOTS) {
      const text = await readChecked(folder, file);
      if (text) slots.push([JSON.parse(text), file]);
    }
    return slots.sort(([one], [other]) => other.time - one.time);
  }
}

/** The document is JSON already, and may be large. */
function slotText(head: Omit<Slot, 'document'>, snapshot: Snapshot): string {
  return `${JSON.stringify(head).slice(0, -1)},"document":${snapshot.json()}}`;
}

async function root() {
  return (await navigator.storage.getDirectory()).getDirectoryHandle('autosave', { create: true });
}

async function sha256(bytes: Bytes): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', bytes);
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

const checksum = (text: string) => sha256(new TextEncoder().encode(text));

async function writeFile(folder: FileSystemDirectoryHandle, name: string, contents: Blob | Bytes) {
  const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
  await stream.write(contents);
  await stream.close();
}

async function writeChecked(folder: FileSystemDirectoryHandle, name: string, text: string) {
  await writeFile(folder, name, new Blob([await checksum(text), '\n', text]));
}

/** Nothing if the file is missing, or being replaced by another tab. */
async function readFile(folder: FileSystemDirectoryHandle | undefined, name: string) {
  const reading = folder?.getFileHandle(name).then(async (handle) => (await handle.getFile()).arrayBuffer());
  return reading?.then((buffer) => new Uint8Array(buffer)).catch(() => undefined);
}

/** Also nothing if it is torn. */
async function readChecked(folder: FileSystemDirectoryHandle | undefined, name: string) {
  const contents = new TextDecoder().decode(await readFile(folder, name));
  const newline = contents.indexOf('\n');
  const text = contents.slice(newline + 1);
  return contents.slice(0, newline) === (await checksum(text)) ? text : undefined;
}

/** Its bytes, or the Base64 that version 1.0 kept. An asset's id is its checksum. */
async function readAsset(folder: FileSystemDirectoryHandle | undefined, id: string) {
  const bytes = await readFile(folder, assetFile(id));
  return bytes && (await sha256(bytes)) === id ? bytes : readChecked(folder, id);
}
