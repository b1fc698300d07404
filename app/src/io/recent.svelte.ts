/** The scenes in the browser's storage, for the user to open or delete. */

import { scene } from '../state/scene.svelte';
import { toasts } from '../state/toasts.svelte';
import { autosave, type Origin } from './autosave.svelte';
import { SceneStore, type Summary } from './scene-store';

const LOW_DETAIL = 257;
/** Holds the time of the newest scene that the user does not want offered again. */
const DECLINED_KEY = 'restore-declined';

export interface RecentScene extends Summary {
  id: string;
  thumbnail: string | undefined;
  openIn: 'this tab' | 'another tab' | undefined;
  /** Whether an earlier attempt to open it never got as far as a picture. */
  isSuspect: boolean;
  isDamaged: boolean;
}

class Recent {
  isOpen = $state(false);
  /** Newest first. */
  scenes = $state.raw<RecentScene[]>([]);
  /** What closed tabs had left unsaved when this one began. */
  offered = $state.raw<RecentScene[]>([]);

  async start() {
    // Where there is no storage at all, autosave says so at the first edit.
    this.scenes = await list().catch(() => []);
    this.offered = this.scenes.filter(
      ({ openIn, isSaved, isDamaged, time }) =>
        !openIn && !isSaved && !isDamaged && time > Number(localStorage.getItem(DECLINED_KEY)),
    );
  }

  decline() {
    const time = this.offered[0]?.time;
    this.offered = [];
    localStorage.setItem(DECLINED_KEY, String(time));
  }

  show(): Promise<void> {
    return toasts.attempt('list the recent scenes', async () => {
      await this.refresh();
      this.isOpen = true;
    });
  }

  async refresh() {
    await autosave.flush();
    this.scenes = await list();
  }

  /** A scene that another tab has open, or one at low detail, opens as a copy. */
  open({ id, name }: RecentScene, detail: 'full' | 'low' = 'full'): Promise<void> {
    this.isOpen = false;
    this.offered = [];
    return toasts.attempt(`open ${name}`, async () => {
      await autosave.flush();
      const store = new SceneStore(id);
      const isOurs = detail === 'full' && (await store.lock());
      try {
        const saved = await store.read();
        if (!saved) throw new Error('its autosave is damaged or gone');
        await store.markTried(true).catch(() => {});
        const origin: Origin = isOurs
          ? { kind: 'stored', store, name: saved.name, isSaved: saved.isSaved }
          : { kind: 'copy', name: `${saved.name} ${detail === 'low' ? 'at low detail' : 'copy'}` };
        const opening = scene.engine.openParts('autosave.burysu', saved.parts);
        // Queued at once, so that the full land is never built.
        if (detail === 'low') void scene.set('terrain.resolution', LOW_DETAIL);
        const { error } = await scene.busyWith(autosave.replacing(opening, origin));
        if (error) throw new Error(error);
      } catch (error) {
        await store.unlock();
        throw error;
      }
      await scene.display?.idle();
      if (detail === 'full') await store.markTried(false).catch(() => {});
    });
  }

  remove({ id, name }: RecentScene): Promise<void> {
    return toasts.attempt(`delete ${name}`, async () => {
      const store = new SceneStore(id);
      if (!(await store.lock())) throw new Error('it is open in another tab');
      await store.remove().finally(() => store.unlock());
      autosave.forget(id);
      this.offered = this.offered.filter((other) => other.id !== id);
      await this.refresh();
    });
  }
}

async function list(): Promise<RecentScene[]> {
  // A tab locks a store before it makes the folder, so listing first never takes a new one for a damaged one.
  const stores = await SceneStore.all();
  const locked = await SceneStore.lockedIds();
  const describe = async (store: SceneStore): Promise<RecentScene[]> => {
    // With the storage full, it stays readable where it is.
    await store.settle().catch(() => {});
    const { id } = store;
    const openIn = id === autosave.currentId ? 'this tab' : locked.includes(id) ? 'another tab' : undefined;
    const summary = await store.summary();
    if (openIn && !summary) return [];
    const thumbnail = await store.thumbnail();
    const isSuspect = await store.wasTried();
    return [
      {
        name: 'Unreadable scene',
        time: 0,
        ...summary,
        id,
        openIn,
        thumbnail,
        isSuspect,
        isDamaged: !summary,
      },
    ];
  };
  return (await Promise.all(stores.map(describe))).flat().sort((one, other) => other.time - one.time);
}

export const recent = new Recent();
