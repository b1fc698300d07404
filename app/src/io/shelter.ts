/**
 * One tab's autosave, as a folder of the origin-private file system.
 *
 * Two slots take turns, each headed by a checksum, so a torn write leaves the one before it.
 * Imported land lies beside them under its own hash, and is written only once.
 */

export interface Saved {
  name: string;
  /** Milliseconds since 1970. */
  time: number;
  document: { assets?: Record<string, string> };
}

/** A slot names its assets instead of holding them. */
type Slot = Saved & { assetIds: string[] };

const SLOTS = ['slot-0', 'slot-1'];
const TRIED = 'tried';

export class Shelter {
  #writes = 0;
  /** The assets that the newest slot needs. */
  #assetIds: string[] = [];

  constructor(readonly id: string) {}

  /** The ids of every shelter, whether or not its tab still lives. */
  static async ids(): Promise<string[]> {
    const ids = [];
    for await (const id of (await shelters()).keys()) ids.push(id);
    return ids;
  }

  async write({ document: { assets = {}, ...document }, ...rest }: Saved) {
    const folder = await this.#folder();
    for (const [id, text] of Object.entries(assets)) {
      if (!this.#assetIds.includes(id)) await writeChecked(folder, id, text);
    }
    const slot: Slot = { ...rest, document, assetIds: Object.keys(assets) };
    await writeChecked(folder, `slot-${this.#writes % SLOTS.length}`, JSON.stringify(slot));
    this.#writes += 1;

    const needed = [...SLOTS, ...this.#assetIds, ...slot.assetIds];
    this.#assetIds = slot.assetIds;
    for await (const name of folder.keys()) if (!needed.includes(name)) await folder.removeEntry(name);
  }

  /** When the newest intact slot was written, and under what name. */
  async peek(): Promise<Omit<Saved, 'document'> | undefined> {
    return (await this.#slots())[0];
  }

  /** The newest save that is whole. */
  async read(): Promise<Saved | undefined> {
    const folder = await this.#folder();
    for (const slot of await this.#slots()) {
      const assets = await Promise.all(slot.assetIds.map(async (id) => [id, await readChecked(folder, id)]));
      if (assets.every(([, text]) => text)) {
        return { ...slot, document: { ...slot.document, assets: Object.fromEntries(assets) } };
      }
    }
  }

  /** Notes that a restore has begun. If the note outlives the tab, this scene may be what killed it. */
  async markTried() {
    await writeChecked(await this.#folder(), TRIED, TRIED);
  }

  async wasTried(): Promise<boolean> {
    return (await readChecked(await this.#folder(), TRIED)) !== undefined;
  }

  async remove() {
    this.#assetIds = [];
    await (await shelters()).removeEntry(this.id, { recursive: true }).catch(() => {});
  }

  async #folder() {
    return (await shelters()).getDirectoryHandle(this.id, { create: true });
  }

  async #slots(): Promise<Slot[]> {
    const folder = await this.#folder();
    const texts = await Promise.all(SLOTS.map((name) => readChecked(folder, name)));
    return texts.flatMap((text): Slot[] => (text ? [JSON.parse(text)] : [])).sort((a, b) => b.time - a.time);
  }
}

async function shelters() {
  return (await navigator.storage.getDirectory()).getDirectoryHandle('autosave', { create: true });
}

async function checksum(text: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

async function writeChecked(folder: FileSystemDirectoryHandle, name: string, text: string) {
  const contents = new Blob([await checksum(text), '\n', text]);
  const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
  await stream.write(contents);
  await stream.close();
}

async function readChecked(folder: FileSystemDirectoryHandle, name: string): Promise<string | undefined> {
  const handle = await folder.getFileHandle(name).catch(() => undefined);
  const contents = (await (await handle?.getFile())?.text()) ?? '';
  const newline = contents.indexOf('\n');
  const text = contents.slice(newline + 1);
  return contents.slice(0, newline) === (await checksum(text)) ? text : undefined;
}
