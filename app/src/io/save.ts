/** Saves the scene, and pictures of it. */
import { render } from '../render/render.svelte';
import { scene } from '../state/scene.svelte';
import { toasts } from '../state/toasts.svelte';
import { autosave } from './autosave.svelte';
import { download } from './download';

export function saveGeoTiff(): Promise<void> {
  return download('the map', '.tif', async () => {
    if (!scene.display) throw new Error('there is no picture yet');
    return scene.display.geoTiff(scene.number('camera.fit'));
  });
}

export function saveScene(): Promise<void> {
  return download('the scene', '.burysu', async () => {
    const file = await scene.engine.documentFile();
    autosave.markSaved();
    return file;
  });
}

export function savePicture(): Promise<void> {
  return download('the picture', '.png', async () => {
    if (!scene.display) throw new Error('there is no picture yet');
    const file = await scene.display.screenshot(render.embedding);
    toasts.show('note', `The picture carries ${await scene.engine.carries(render.embedding)}`);
    return file;
  });
}

export function saveRender(extension: string): Promise<void> {
  return download('the picture', `.${extension}`, async () => {
    const file = await render.file(extension);
    if (extension === 'png') toasts.show('note', `The picture carries ${render.carries()}`);
    return file;
  });
}
