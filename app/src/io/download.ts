/** Hands a file to the user. */

import type { Bytes } from '../bytes';
import { scene } from '../state/scene.svelte';
import { toasts } from '../state/toasts.svelte';
import { workspace } from '../state/workspace.svelte';

export function download(
  what: string,
  ending: string,
  make: (name: string) => Promise<string | Bytes | Blob>,
): Promise<void> {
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
