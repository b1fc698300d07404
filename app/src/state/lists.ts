/**
 * A terrain's lists: its stages, masks, material layers and named species.
 *
 * The engine declares what each list may hold, and the page's controls are made from that, so a new operation or kind
 * of mask needs no code here. Everything works on the selected terrain, or else on the main one.
 */

import type { Command, ItemEntry, List, Parameter, Reply } from '../generated/api';
import { groups, lists } from '../generated/tables';
import type { Value } from '../parameters';
import { scene, type Values } from './scene.svelte';

export interface KindDeclaration {
  word: string;
  help: string;
  parameters: Parameter[];
  /** The values of a newly added item, with its options. */
  defaults: Values;
}

interface ListDeclaration {
  most: number;
  /** What all its items have. */
  options: Parameter[];
  kinds: KindDeclaration[];
}

export const LISTS = lists as unknown as Record<List, ListDeclaration>;

/** An entry of the state, with what the engine declares about it. */
export interface Item extends ItemEntry {
  list: List;
  values: Values;
  declaration: KindDeclaration;
  strokes: number;
}

/** Stages come in the order in which they run, and material layers from the bottom up. */
export function itemsIn(list: List): Item[] {
  const { state } = scene;
  if (!state) return [];
  const { stages, masks, material_layers, species } = state;
  const entries = { stage: stages, mask: masks, material: material_layers, species }[list];
  return entries.map((entry) => {
    const declaration = LISTS[list].kinds.find(({ word }) => word === entry.kind);
    if (!declaration) throw new Error(`the engine has no ${list} of the kind ${entry.kind}`);
    return {
      ...entry,
      list,
      declaration,
      values: entry.values as Values,
      strokes: state.strokes[entry.id] ?? 0,
    };
  });
}

export function maskById(id: Value | undefined): Item | undefined {
  return itemsIn('mask').find((mask) => mask.id === id);
}

/** How a console line names an item. */
export function addressOf(id: number): string {
  return scene.terrain === undefined ? `@${id}` : `#${scene.terrain} @${id}`;
}

export function setCommand({ id }: Item, values: Values): Command {
  return { type: 'set_item', object: scene.terrain, item: id, values };
}

/** Adds an item at the end of its list, and gives its id. The commands of `andThen` join the same undo step. */
export async function addItem(
  list: List,
  kind: string,
  andThen: (id: number) => Command[] = () => [],
): Promise<number | undefined> {
  // The page's own copy of the state is behind while requests are waiting.
  await scene.engine.enqueue(() => {});
  const id = scene.state?.next_item;
  if (id === undefined) return undefined;
  const commands: Command[] = [{ type: 'add_item', object: scene.terrain, list, kind }, ...andThen(id)];
  return (await scene.ask({ type: 'apply', commands })).ok ? id : undefined;
}

/** Gives the copy's id. */
export async function duplicateItem({ id }: Item): Promise<number | undefined> {
  return (await scene.run(`duplicate ${addressOf(id)}`)).value as number | undefined;
}

export function moveItem({ id }: Item, position: number): Promise<Reply> {
  return scene.apply({ type: 'move_item', object: scene.terrain, item: id, position });
}

export function renameItem({ id }: Item, name: string): Promise<Reply> {
  return scene.apply({ type: 'rename_item', object: scene.terrain, item: id, name });
}

/** The commands of `first` join the same undo step. */
export function removeItem({ id }: Item, first: Command[] = []): Promise<Reply> {
  const commands: Command[] = [...first, { type: 'remove_item', object: scene.terrain, item: id }];
  return scene.ask({ type: 'apply', commands });
}

/** Whether a stage leaves the land as it is: it holds no strokes, or its strength or all its amounts are 0. */
export function isIdle({ kind, values, declaration, strokes }: Item): boolean {
  if (values.strength === 0) return true;
  if (kind === 'sculpt') return strokes === 0;
  // An amount is 0 by default, and is raised in a newly added stage so that it does something.
  const plain = (groups as Record<string, { defaults: Values }>)[kind]?.defaults ?? {};
  const amounts = declaration.parameters.filter(
    ({ name }) => name === 'amount' || (plain[name] === 0 && declaration.defaults[name] !== 0),
  );
  return amounts.length > 0 && amounts.every(({ name }) => values[name] === 0);
}

function maskParameters({ list, declaration }: Item): Parameter[] {
  return [...declaration.parameters, ...LISTS[list].options].filter(({ kind }) => kind === 'mask');
}

/** The masks that an item may refer to. For a mask, that leaves out all that lead back to it. */
export function masksOpenTo(user: number | undefined): Item[] {
  const masks = itemsIn('mask');
  const barred = new Set([user]);
  // A set's loop also visits what is added on the way.
  for (const id of barred) {
    for (const mask of masks) {
      if (maskParameters(mask).some(({ name }) => mask.values[name] === id)) barred.add(mask.id);
    }
  }
  return masks.filter(({ id }) => !barred.has(id));
}

export interface MaskUse {
  /** The name of what uses the mask. */
  user: string;
  detach: Command;
}

export async function usesOf({ id }: Item): Promise<MaskUse[]> {
  const uses: MaskUse[] = [];
  for (const item of (Object.keys(LISTS) as List[]).flatMap(itemsIn)) {
    for (const { name } of maskParameters(item).filter(({ name }) => item.values[name] === id)) {
      uses.push({ user: item.name, detach: setCommand(item, { [name]: null }) });
    }
  }
  const values = { mask: null };
  if (scene.value('plants.mask') === id) {
    uses.push({
      user: 'Wild plants',
      detach: { type: 'set', group: 'plants', object: scene.terrain, values },
    });
  }
  // Layers use the main terrain's masks. The state has the rules of the selected one only.
  const layers = scene.isFurtherTerrain
    ? []
    : (scene.state?.objects ?? []).filter(({ kind }) => kind === 'layer');
  for (const layer of layers) {
    const { value } = await scene.engine.request({ type: 'line', line: `get #${layer.id}.mask` });
    if (Number(value) === id)
      uses.push({ user: layer.name, detach: { type: 'set', group: 'layer', object: layer.id, values } });
  }
  return uses;
}
