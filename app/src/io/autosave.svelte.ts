/** Writes each scene that this tab edits to a store of its own, and knows whether it is saved. It deletes nothing. */

import type { Snapshot } from '../engine/engine';
import { scene } from '../state/scene.svelte';
import { toasts } from '../state/toasts.svelte';
import { workspace } from '../state/workspace.svelte';
import { SceneStore, type Label } from './scene-store';

/** The least pause between writes. */
const PAUSE_MS = 500;
/** The most of the main thread's time that they may take. */
const BUSY_SHARE = 0.05;

/** `kept` is in the browser's storage, and `saved` in a file. */
export type SaveStatus = 'unchanged' | 'saved' | 'keeping' | 'kept' | 'failed';

/** Where a scene came from. */
export type Origin = Label &
  (
    | { kind: 'file' | 'starter' }
    /** It can be had again as it is, so it is stored only once it is edited. */
    | { kind: 'copy' }
    /** `store` is locked, and has been read. */
    | { kind: 'stored'; store: SceneStore }
  );

/** One of the scenes that the history runs through. The numbers are revisions. */
class OpenScene {
  store = new SceneStore();
  revision = -1;
  /** Changes with the revision and with the view. */
  stamp = '';
  /** The latest state, while the store lacks it. */
  unwritten: Snapshot | undefined;
  thumbnail: string | undefined;
  isThumbnailWritten = true;
  unchangedAt: number | undefined;
  starterAt: number | undefined;
  savedAt: number | undefined;
  writtenAt: number | undefined;

  constructor(public name: string) {}

  get label(): Label {
    return { name: this.name, isSaved: this.savedAt === this.revision };
  }

  setUnwritten(snapshot: Snapshot | undefined) {
    this.unwritten?.free();
    this.unwritten = snapshot;
  }
}

class Autosave {
  status = $state<SaveStatus>('unchanged');

  /** By the engine's number for each, since Undo may return to it. */
  readonly #scenes = new Map<number, OpenScene>();
  #current = new OpenScene(workspace.name);
  #timer: ReturnType<typeof setTimeout> | undefined;
  #notBefore = 0;
  #work = Promise.resolve();
  #isFailing = false;
  #isAwaitingPicture = false;

  /** The scene that the page began with counts as unchanged. */
  start() {
    this.#current.unchangedAt = scene.state?.revision;
    this.#scenes.set(scene.state?.scene ?? 0, this.#current);
    scene.onChange = () => this.#onChange();
    this.#onChange();
    document.addEventListener('visibilitychange', () => void (document.hidden && this.#writeOnClosing()));
    addEventListener('pagehide', () => this.#writeOnClosing());
    addEventListener('beforeunload', (event) => void (this.#writeOnClosing() || event.preventDefault()));
  }

  get currentId(): string {
    return this.#current.store.id;
  }

  /** Waits for work that may put another scene in this one's place, and notes where that came from. */
  async replacing<T>(work: Promise<T>, origin: Origin): Promise<T> {
    const previous = this.#current;
    const result = await work;
    const open = this.#current;
    if (open === previous) return result;
    workspace.name = open.name = origin.name;
    if (origin.isSaved) open.savedAt = open.revision;
    if (origin.kind === 'stored') {
      open.store = origin.store;
      open.writtenAt = open.revision;
    }
    if (origin.kind === 'copy') open.unchangedAt = open.revision;
    if (origin.kind === 'starter') {
      open.starterAt = open.revision;
      // Leafing through the starters leaves one scene in the list, and not one for each.
      if (previous.starterAt === previous.revision) {
        [open.store, previous.store] = [previous.store, open.store];
        previous.unchangedAt = previous.revision;
        previous.thumbnail = undefined;
        previous.setUnwritten(undefined);
      }
    }
    if (origin.kind === 'stored' || origin.kind === 'copy') open.setUnwritten(undefined);
    else this.#note();
    this.#report();
    return result;
  }

  rename(name: string) {
    workspace.name = this.#current.name = name;
    this.#current.starterAt = undefined;
    this.#note();
  }

  /** The scene stays in its store, since no page can know that a download has ended well. */
  markSaved() {
    const open = this.#current;
    open.savedAt = open.revision;
    open.starterAt = undefined;
    this.#note();
  }

  /** Notes that the user has deleted a store. If Undo returns to its scene, that is written afresh. */
  forget(id: string) {
    for (const open of this.#scenes.values()) {
      if (open.store.id !== id) continue;
      open.store = new SceneStore();
      open.stamp = '';
      open.writtenAt = undefined;
    }
  }

  /** Writes all that is due, and warns once of a run of failures. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return (this.#work = this.#work.then(async () => {
      let failure: Error | undefined;
      for (const open of this.#scenes.values()) {
        await this.#write(open).catch((error: Error) => (failure = error));
        if (open !== this.#current) await open.store.unlock();
      }
      if (failure && !this.#isFailing) {
        const cause =
          failure.name === 'QuotaExceededError' ? "the browser's storage is full" : failure.message;
        toasts.show('warning', `Autosave is not working (${cause}). Save your scene.`);
      }
      this.#isFailing = failure !== undefined;
      this.#report();
    }));
  }

  #onChange() {
    if (!scene.state) return;
    const { scene: number, revision, groups } = scene.state;
    const open = this.#scenes.get(number) ?? new OpenScene(this.#current.name);
    const stamp = JSON.stringify([revision, groups.camera]);
    if (open === this.#current && stamp === open.stamp) return;
    this.#scenes.set(number, open);
    this.#current = open;
    workspace.name = open.name;
    const needsWriting =
      stamp !== open.stamp && (revision !== open.unchangedAt || !open.store.isEmpty || open.unwritten);
    open.revision = revision;
    open.stamp = stamp;
    if (needsWriting) this.#note();
    this.#schedule();
    this.#report();
    void this.#takeThumbnail();
  }

  #note() {
    this.#current.setUnwritten(scene.engine.snapshot());
    this.#schedule();
    this.#report();
  }

  #schedule() {
    this.#timer ??= setTimeout(() => this.flush(), this.#notBefore - performance.now());
  }

  async #takeThumbnail() {
    const { thumbnail: earlier, unwritten, store } = this.#current;
    // A scene with no edit needs only one, in case the tab closes right after the first.
    if (this.#isAwaitingPicture || !scene.display || (earlier && !unwritten && store.isEmpty)) return;
    this.#isAwaitingPicture = true;
    const thumbnail = await scene.display.thumbnail().catch(() => undefined);
    this.#isAwaitingPicture = false;
    if (!thumbnail) return;
    this.#current.thumbnail = thumbnail;
    this.#current.isThumbnailWritten = false;
    this.#schedule();
  }

  async #write(open: OpenScene) {
    if (open.unwritten && !open.store.isLocked) await this.#claim(open);
    const { store, unwritten, revision } = open;
    if (unwritten && store.isLocked) {
      const began = performance.now();
      const writing = store.write(open.label, unwritten);
      this.#notBefore = began + Math.max(PAUSE_MS, (performance.now() - began) / BUSY_SHARE);
      await writing;
      open.writtenAt = revision;
      if (open.unwritten === unwritten) open.setUnwritten(undefined);
    }
    if (open.thumbnail && !open.isThumbnailWritten && open.store.isLocked && !open.store.isEmpty) {
      open.isThumbnailWritten = true;
      await open.store.writeThumbnail(open.thumbnail);
    }
  }

  /** A scene that was opened again or deleted since this tab left it goes on in a new store. */
  async #claim(open: OpenScene) {
    const { store } = open;
    if ((await store.lock()) && (await store.isUnchanged())) {
      // Asks the browser not to clear the storage when the disk runs low.
      if (store.isEmpty) void navigator.storage.persist();
      return;
    }
    await store.unlock();
    open.store = new SceneStore();
    open.isThumbnailWritten = false;
    await open.store.lock();
  }

  /** Says whether every edit is now safe. */
  #writeOnClosing(): boolean {
    let isSafe = true;
    for (const open of this.#scenes.values()) {
      if (!open.unwritten) continue;
      if (!open.store.isLocked && !open.store.isEmpty) open.store = new SceneStore();
      try {
        open.store.writeOnClosing(open.label, open.unwritten);
      } catch {
        isSafe &&= open.writtenAt === open.revision || open.savedAt === open.revision;
      }
    }
    return isSafe;
  }

  #report() {
    const { revision, savedAt, unchangedAt, writtenAt } = this.#current;
    if (revision === savedAt) this.status = 'saved';
    else if (revision === unchangedAt) this.status = 'unchanged';
    else if (revision === writtenAt) this.status = 'kept';
    else this.status = this.#isFailing ? 'failed' : 'keeping';
  }
}

export const autosave = new Autosave();
