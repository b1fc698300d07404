/** Opens the files that the user chooses or drops. */

import { filesIn } from './import/folders';
import { SIDECAR, importer, uploadOf } from './import/importer.svelte';
import { scene } from '../state/scene.svelte';
import { toasts } from '../state/toasts.svelte';
import { UNTITLED } from '../state/workspace.svelte';
import { autosave, type Origin } from './autosave.svelte';
import type { Upload } from './jobs';

/** A file is held twice over on its way into the engine, whose memory ends at 4 GB. */
const LARGEST_FILE = 2 ** 30;

async function isElevation(file: File): Promise<boolean> {
  // A zip lists its files at its end.
  const isZip = (await file.slice(0, 2).text()) === 'PK';
  const ends = new Blob([file.slice(0, 4096), isZip ? file.slice(-(2 ** 20)) : '']);
  const bytes = new Uint8Array(await ends.arrayBuffer());
  return scene.engine.enqueue((handle) => handle.isElevation(file.name, bytes));
}

/** Opens a scene, a script, or an elevation file with the tiles and sidecars among `others`, as one undo step. */
async function openFile(file: File, others: File[] = []): Promise<boolean> {
  if (await isElevation(file)) {
    const files = [file];
    for (const other of others)
      if (SIDECAR.test(other.name) || (!LAYOUT.test(other.name) && (await isElevation(other))))
        files.push(other);
    return !(await importer.open(uploadOf(files))).error;
  }
  const reply = await scene.busyWith(scene.engine.open(...(await read(file))));
  if (reply.error) toasts.show('error', reply.error);
  toasts.warn(reply.warnings);
  return reply.ok;
}

export function openBytes(name: string, bytes: Uint8Array): Promise<boolean> {
  return openFile(new File([bytes.slice()], name));
}

/** With the formats that are not read, so that the engine can refuse them by name. */
const MODEL = /\.(glb|gltf|obj|fbx|blend|usd[acz]?|dae|stl|ply|3ds|max|skp)$/i;
const SHAPES = /\.(gpx|geojson|kml|kmz|shp)$/i;
const LAYOUT = /\.(f32|csv|json)$/i;

async function read(file: File): Promise<[string, Uint8Array]> {
  if (file.size > LARGEST_FILE) throw new Error('it is over 1 GiB, which only the command line can read');
  return [file.name, new Uint8Array(await file.arrayBuffer())];
}

/** Runs a line on each of the files that it can take. The rest are the buffers and pictures of those. */
function runOnFiles(line: string, takes: RegExp, files: File[]): Promise<void> {
  return toasts.attempt(`open ${files[0]?.name}`, async () => {
    const taken = files.filter(({ name }) => takes.test(name));
    for (const file of taken.length > 0 ? taken : files.slice(0, 1)) {
      const group = await Promise.all([file, ...files.filter((other) => !taken.includes(other))].map(read));
      const reply = await scene.busyWith(scene.engine.lineWithFiles(line, group));
      if (reply.error) toasts.show('error', reply.error);
      toasts.warn(reply.warnings);
    }
  });
}

/** Takes whatever was dropped or opened. A model joins the scene, unless `model` is another line. */
function openFiles(given: File[], model = 'add model'): Promise<void> {
  const sidecars = given.filter(({ name }) => SIDECAR.test(name));
  const shapes = given.filter(({ name }) => SHAPES.test(name));
  const files = given.filter((file) => !sidecars.includes(file) && !shapes.includes(file));
  return toasts.attempt(`open ${(files[0] ?? given[0])?.name}`, async () => {
    if (files.length === 0 && sidecars.length > 0) return importer.addSidecars(sidecars);
    const [file] = files;
    const mesh = files.find(({ name }) => MODEL.test(name));
    if (mesh) await autosave.replacing(runOnFiles(model, MODEL, files), originOf(mesh));
    else if (file && !(await isLayout(file)))
      await autosave.replacing(openFile(file, [...files.slice(1), ...sidecars]), originOf(file));
    for (const file of files) if (await isLayout(file)) await runOnFiles('add layout', LAYOUT, [file]);
    if (shapes.length > 0) await runOnFiles('add track', SHAPES, shapes);
  });
}

/** Takes whatever was dropped. Folders are tiles of one land. */
export function openDropped(dropped: DataTransfer): Promise<void> {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return openFiles([...dropped.files]);
  return openFolders(Promise.all(entries.map(filesIn)).then((files) => files.flat()));
}

function openFolders(listing: Upload['files'] | Promise<Upload['files']>): Promise<void> {
  return toasts.attempt('open the folder', async () => {
    const files = await listing;
    const inputs = [...new Set(files.map(([path]) => path.replace(/\/.*/, '')))];
    const [name] = inputs;
    if (!name) throw new Error('it is empty');
    await autosave.replacing(importer.open({ name, inputs, files }), { kind: 'file', name });
  });
}

/** Fetches the land at `LAT,LON,WIDTH`, and says what went wrong if anything did. */
export async function openPlace(place: string, server: string): Promise<string | undefined> {
  const opening = importer.open({ name: place, inputs: [], files: [], server }, [['place', place]]);
  await autosave.replacing(opening, { kind: 'file', name: place });
  return (await opening).error;
}

function originOf({ name }: File): Origin {
  const isSaved = /\.burysu$/i.test(name);
  return { kind: isSaved ? 'copy' : 'file', name: name.replace(/\.[^.]*$/, ''), isSaved };
}

export function newScene() {
  return scene.busyWith(autosave.replacing(scene.ask({ type: 'new' }), { kind: 'copy', name: UNTITLED }));
}

async function isLayout(file: File): Promise<boolean> {
  return LAYOUT.test(file.name) && !/"format"\s*:\s*"burysu"/.test(await file.slice(0, 200).text());
}

function choose(accept: string, take: (files: File[]) => unknown, multiple = true, webkitdirectory = false) {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple,
    accept,
    webkitdirectory,
  });
  input.onchange = () => void (input.files?.length && take([...input.files]));
  input.click();
}

export function chooseFile() {
  choose('', (files) => openFiles(files, 'view'));
}

export function chooseFolder() {
  const isShown = ({ webkitRelativePath }: File) => !webkitRelativePath.includes('/.');
  choose(
    '',
    (files) => openFolders(files.filter(isShown).map((file) => [file.webkitRelativePath, file])),
    true,
    true,
  );
}

export function chooseModel(line: 'add model' | `add layer${string}`) {
  choose('.glb,.gltf,.bin,.obj,.mtl,.png,.jpg,.jpeg,.webp', (files) => runOnFiles(line, MODEL, files));
}

export function chooseLayout() {
  choose('.f32,.csv,.json,.glb', (files) => runOnFiles('add layout', /./, files));
}

/** Runs a line on an elevation file or on tiles, which may be chosen with the files that belong to them. */
export function chooseElevation(line: string) {
  choose('', (files) => importer.runOn(line, uploadOf(files)));
}

/** Runs a line on one picture. */
export function choosePicture(line: string) {
  choose('image/*,.tif,.tiff', (files) => runOnFiles(line, /./, files), false);
}

/** Runs a `drape` line on a picture, which may be chosen with its world file. */
export function chooseDrape(line: string) {
  choose('', (files) => runOnFiles(line, /\.(tiff?|png|jpe?g|webp)$/i, files));
}

export function chooseShapes(line: string) {
  choose('.gpx,.geojson,.json', (files) => runOnFiles(line, /./, files));
}
