/** Keeps unsaved work in this tab's own shelter, and offers what dead tabs have left in theirs. */

import { scene } from '../state/scene.svelte';
import { toasts } from '../state/toasts.svelte';
import { workspace } from '../state/workspace.svelte';
import { Shelter } from './shelter';

const DELAY_MS = 3000;
/** Older abandoned scenes than these are deleted. */
const MOST_ORPHANS = 8;
const LOW_DETAIL = 257;

export interface Orphan {
  shelter: Shelter;
  name: string;
  time: number;
  /** Whether an earlier restore of it never got as far as a picture. */
  isSuspect: boolean;
}

class Autosave {
  /** Newest first. */
  orphans = $state.raw<Orphan[]>([]);

  #shelter: Shelter | undefined;
  /** The document as the user has it elsewhere, which needs no shelter. */
  #safe = '';
  #sheltered = '';
  #timer: ReturnType<typeof setTimeout> | undefined;
  #work: Promise<unknown> = Promise.resolve();
  #hasWarned = false;

  async start() {
    this.#safe = this.#sheltered = await scene.engine.file();
    scene.onChange = () => (this.#timer ??= setTimeout(() => this.#save(), DELAY_MS));
    document.addEventListener('visibilitychange', () => void (this.#timer && this.#save()));
    await this.#inTurn(async () => {
      const shelter = new Shelter(`burysu-${crypto.randomUUID()}`);
      // The lock lasts as long as the tab, which is how other tabs know to leave the shelter alone.
      await new Promise((held, refused) => {
        navigator.locks.request(shelter.id, () => new Promise(() => held(undefined))).catch(refused);
      });
      this.#shelter = shelter;
      this.orphans = await findOrphans();
    });
  }

  markSafe(file: string): Promise<boolean> {
    this.#safe = file;
    return this.#save();
  }

  restore(orphan: Orphan, detail: 'full' | 'low'): Promise<void> {
    this.orphans = [];
    return toasts.attempt(`restore ${orphan.name}`, async () => {
      const saved = await orphan.shelter.read();
      if (!saved) throw new Error('its autosave is damaged or gone');
      await orphan.shelter.markTried().catch(() => {});
      const opening = scene.engine.open(
        'autosave.burysu',
        new TextEncoder().encode(JSON.stringify(saved.document)),
      );
      // Queued at once, so that the full land is never built.
      if (detail === 'low') void scene.set('terrain.resolution', LOW_DETAIL);
      const { error } = await scene.busyWith(opening);
      if (error) throw new Error(error);
      workspace.name = saved.name;
      await scene.display?.idle();
      if (await this.#save()) await orphan.shelter.remove();
    });
  }

  async discard(orphan: Orphan) {
    await orphan.shelter.remove();
    this.orphans = this.orphans.filter((other) => other !== orphan);
  }

  #save(): Promise<boolean> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return this.#inTurn(async () => {
      if (!this.#shelter) throw new Error('storage is not allowed');
      const file = await scene.engine.file();
      if (file === this.#safe) await this.#shelter.remove();
      else if (file !== this.#sheltered) {
        await this.#shelter.write({ name: workspace.name, time: Date.now(), document: JSON.parse(file) });
      }
      this.#sheltered = file === this.#safe ? '' : file;
    });
  }

  /** Runs storage work one piece at a time, and warns once of a run of failures. */
  #inTurn(work: () => Promise<void>): Promise<boolean> {
    const outcome = this.#work.then(work).then(
      () => {
        this.#hasWarned = false;
        return true;
      },
      (error: Error) => {
        const cause = error.name === 'QuotaExceededError' ? "the browser's storage is full" : error.message;
        if (!this.#hasWarned) toasts.show('warning', `Autosave is not working (${cause}). Save your scene.`);
        this.#hasWarned = true;
        return false;
      },
    );
    this.#work = outcome;
    return outcome;
  }
}

async function findOrphans(): Promise<Orphan[]> {
  // A tab locks before it makes its shelter, so listing first can never take a new one for an orphan.
  const ids = await Shelter.ids();
  const living = (await navigator.locks.query()).held?.map((lock) => lock.name) ?? [];
  const orphans = [];
  for (const shelter of ids.filter((id) => !living.includes(id)).map((id) => new Shelter(id))) {
    const saved = await shelter.peek();
    if (saved)
      orphans.push({ shelter, name: saved.name, time: saved.time, isSuspect: await shelter.wasTried() });
    else await shelter.remove();
  }
  orphans.sort((a, b) => b.time - a.time);
  await Promise.all(orphans.splice(MOST_ORPHANS).map(({ shelter }) => shelter.remove()));
  return orphans;
}

export const autosave = new Autosave();
