/** Opening files, and handing them to the user. */

import type { Bytes } from '../engine/engine';
import { scene } from '../state/scene.svelte';
import { toasts } from '../state/toasts.svelte';
import { workspace } from '../state/workspace.svelte';
import { autosave } from './autosave.svelte';

/** A file is held twice over on its way into the engine, whose memory ends at 4 GB. */
const LARGEST_FILE = 2 ** 30;

/** Opens a scene, a script or an elevation file as one undo step. */
export async function openBytes(name: string, bytes: Uint8Array): Promise<boolean> {
  const reply = await scene.busyWith(scene.engine.open(name, bytes));
  if (reply.error) toasts.show('error', reply.error);
  else if (reply.message?.startsWith('imported')) toasts.show('note', reply.message);
  reply.warnings?.forEach((warning) => toasts.show('warning', warning));
  return reply.ok;
}

export function openFile(file: File): Promise<void> {
  return toasts.attempt(`open ${file.name}`, async () => {
    if (file.size > LARGEST_FILE) throw new Error('it is over 1 GiB, which only the command line can read');
    const isOpen = await openBytes(file.name, new Uint8Array(await file.arrayBuffer()));
    if (isOpen) workspace.name = file.name.replace(/\.[^.]*$/, '');
  });
}

export function chooseFile() {
  const input = document.createElement('input');
  input.type = 'file';
  input.onchange = () => void (input.files?.[0] && openFile(input.files[0]));
  input.click();
}

export function saveScene(): Promise<void> {
  return save('the scene', '.burysu', async () => {
    const text = await scene.engine.file();
    void autosave.markSafe(text);
    return text;
  });
}

export function savePicture(): Promise<void> {
  return save('the picture', '.png', async () => {
    if (!scene.display) throw new Error('there is no picture yet');
    return scene.display.photograph();
  });
}

export function exportHeightmap(): Promise<void> {
  return save('the heightmap', '-heights.png', (name) => scene.engine.heightmap(name));
}

function save(what: string, ending: string, make: (name: string) => Promise<string | Bytes>): Promise<void> {
  return toasts.attempt(`save ${what}`, async () => {
    const link = document.createElement('a');
    link.download = (workspace.name.trim() || 'landscape') + ending;
    const contents = await scene.busyWith(make(link.download));
    link.href = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    toasts.show('note', `${link.download} is on its way to your downloads`);
  });
}
