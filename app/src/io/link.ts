/** A scene in a link's fragment: `#scene=`, then the document deflated and in URL-safe Base64. */

import { scene } from '../state/scene.svelte';
import { toasts } from '../state/toasts.svelte';
import { openBytes } from './files';

const PREFIX = '#scene=';
/** Browsers cut addresses off at about twice this. */
const LONGEST_LINK = 1_000_000;
const LARGEST_DOCUMENT = 32 * 2 ** 20;

export function copyLink(): Promise<void> {
  return toasts.attempt('make a link', async () => {
    const document = JSON.parse(await scene.engine.file());
    if (Object.keys(document.assets).length > 0)
      throw new Error('imported files are too large for one. Save the scene instead.');
    const compact = JSON.stringify(document);
    const deflated = new Blob([compact]).stream().pipeThrough(new CompressionStream('deflate-raw'));
    const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    const fragment = PREFIX + base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
    if (fragment.length > LONGEST_LINK)
      throw new Error('there are too many strokes. Save the scene instead.');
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
  const bytes = await inflate(location.hash.slice(PREFIX.length)).catch((error) => {
    const cause = error instanceof RangeError ? error.message : 'it is damaged or was cut short';
    toasts.show('error', `Could not open the link: ${cause}`);
  });
  return bytes ? openBytes('link.burysu', bytes) : false;
}

async function inflate(base64: string): Promise<Uint8Array> {
  const binary = atob(base64.replaceAll('-', '+').replaceAll('_', '/'));
  const deflated = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
  const reader = deflated.stream().pipeThrough(new DecompressionStream('deflate-raw')).getReader();
  const chunks = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > LARGEST_DOCUMENT) throw new RangeError('its scene is over 32 MiB');
    chunks.push(next.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
