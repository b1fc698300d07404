import { openBytes } from './io/open';
import './styles/tokens.css';
import './styles/base.css';
import { mount, unmount } from 'svelte';
import { findGraphics, type Graphics } from './engine/adapter';
import { autosave } from './io/autosave.svelte';
import { openLink } from './io/link';
import { recent } from './io/recent.svelte';
import { remote } from './muse/remote.svelte';
import { scene } from './state/scene.svelte';
import { toasts } from './state/toasts.svelte';
import { workspace } from './state/workspace.svelte';
import ErrorScreen from './workspace/ErrorScreen.svelte';
import Workspace from './workspace/Workspace.svelte';

const TOUR_KEY = 'tour-offered';
const PHONE = '(pointer: coarse) and ((width < 720px) or (height < 500px))';

/** Opens the file that `burysu studio INPUT` names in the page, if it names one. */
async function openServed(): Promise<boolean> {
  const name = document.querySelector<HTMLMetaElement>('meta[name="burysu-scene"]')?.content;
  if (!name) return false;
  const response = await fetch(name).catch(() => undefined);
  if (response?.ok) return openBytes(name, new Uint8Array(await response.arrayBuffer()));
  toasts.show('error', `Could not fetch ${name} from the server`);
  return false;
}

/** The tour offers itself once. Where that cannot be remembered it would do so at every visit, so it does not. */
function offerTour() {
  try {
    if (localStorage.getItem(TOUR_KEY)) return;
    localStorage.setItem(TOUR_KEY, 'yes');
    workspace.tourStep = 0;
  } catch {
    // Help still has it.
  }
}

async function start(canvas: HTMLCanvasElement, graphics: Graphics) {
  await scene.engine.loaded();
  const isLink = await openLink();
  const hasScene = isLink || (await openServed());
  if (!hasScene) await scene.ask({ type: 'new' });
  // Someone who follows a link on a phone has come to look.
  workspace.isPictureFull = isLink && matchMedia(PHONE).matches;
  await scene.engine.forgetHistory();

  const display = scene.show(canvas, graphics);
  autosave.start();
  const listing = recent.start();
  window.burysu = {
    run: (line) => scene.engine.request({ type: 'line', line }),
    idle: () => display.idle(),
    stats: () => display.stats(),
  };
  addEventListener('hashchange', openLink);
  const repl = new URLSearchParams(location.search).get('repl');
  remote.begin(repl);

  await display.idle().catch(() => {});
  await listing;
  if (workspace.isPictureFull) toasts.show('note', 'Drag to look round, and pinch to zoom.');
  if (!hasScene && !location.hash && !repl && recent.scenes.length === 0) offerTour();
  // `burysu studio` serves on this address, needs no network, and would leave a copy for each port it used.
  if (import.meta.env.PROD && location.hostname !== '127.0.0.1') {
    navigator.serviceWorker?.register('service-worker.js').catch(() => {});
  }
}

const target = document.body;
const graphics = await findGraphics(new URLSearchParams(location.search));
if (typeof graphics === 'string') {
  mount(ErrorScreen, { target, props: { reason: graphics } });
} else {
  const oncanvas = (canvas: HTMLCanvasElement) => void start(canvas, graphics).catch(stop);
  const studio = mount(Workspace, { target, props: { oncanvas } });
  let hasStopped = false;
  const stop = (error: unknown) => {
    if (hasStopped) return;
    hasStopped = true;
    console.error(error);
    void unmount(studio);
    mount(ErrorScreen, { target, props: { reason: 'stopped', detail: String(error) } });
  };
  addEventListener('error', ({ error }) => void (error instanceof WebAssembly.RuntimeError && stop(error)));
}
