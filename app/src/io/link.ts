/** A scene in a link's fragment: `#scene=`, then the document without its hidden objects. */

import { scene } from '../state/scene.svelte';
import { toasts } from '../state/toasts.svelte';
import { fromFragment, toFragment } from './fragment';
import { openBytes } from './open';

const PREFIX = '#scene=';
/** Browsers cut addresses off at about twice this. */
const LONGEST_LINK = 1_000_000;

export function copyLink(): Promise<void> {
  return toasts.attempt('make a link', async () => {
    const document = JSON.parse(await scene.engine.enqueue((handle) => handle.sharedFile()));
    if (document.left_out?.land || document.left_out?.imported_objects)
      throw new Error('imported files are too large for one. Save the scene instead.');
    const fragment = PREFIX + (await toFragment(JSON.stringify(document)));
    if (fragment.length > LONGEST_LINK)
      throw new Error('there are too many strokes. Save the scene instead.');
    if (document.left_out)
      toasts.show('note', `The link carries ${await scene.engine.carries([true, false])}`);
    try {
      await navigator.clipboard.writeText(location.origin + location.pathname + fragment);
      toasts.show('note', 'Link copied');
    } catch {
      history.replaceState(null, '', fragment);
      toasts.show('warning', 'The clipboard is closed to this page, so the link is in the address bar');
    }
  });
}

/** Opens the scene in the page's address, and says whether there was a good one. */
export async function openLink(): Promise<boolean> {
  if (!location.hash.startsWith(PREFIX)) return false;
  const bytes = await fromFragment(location.hash.slice(PREFIX.length)).catch((error: Error) =>
    toasts.show('error', `Could not open the link: ${error.message}`),
  );
  return bytes ? openBytes('link.burysu', bytes) : false;
}
