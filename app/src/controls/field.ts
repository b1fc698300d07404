/** A field joins a parameter's declaration to one value in the document, so that one set of controls suits them all. */

import type { Command, Parameter, Reply } from '../generated/api';
import { declared, titled, type Path, type Value } from '../parameters';
import { addressOf, setCommand, type Item } from '../state/lists';
import { scene } from '../state/scene.svelte';

export interface Field {
  parameter: Parameter;
  label: string;
  value: Value;
  /** The value as a slider sees it. */
  number: number;
  default: Value;
  /** The list's item that has it, if it is not a group's. */
  item?: number;
  /** The commands that give it a value. */
  commands(value: Value): Command[];
  /** Takes typed text, with any unit. */
  type(text: string): Promise<Reply>;
}

export function groupField(path: Path, label?: string): Field {
  const parameter = declared(path);
  return {
    parameter,
    label: label ?? titled(parameter.name),
    value: scene.value(path),
    number: scene.number(path),
    default: parameter.default,
    commands: (value) => scene.setCommands(path, value),
    // The console reads units and words such as `valley_floor`, so typed text goes through it.
    type: (text) => scene.edit(parameter.group, `${parameter.name}=${JSON.stringify(text)}`),
  };
}

/** The fields of an item for those of these parameters that are offered as controls. */
export function itemFields(item: Item, parameters: Parameter[]): Field[] {
  return parameters.filter(({ hidden }) => !hidden).map((parameter) => itemField(item, parameter));
}

function itemField(item: Item, parameter: Parameter): Field {
  const { name, unit } = parameter;
  const value = item.values[name] ?? null;
  const field: Field = {
    parameter,
    label: titled(name),
    value,
    number: Number(value),
    default: item.declaration.defaults[name] ?? null,
    item: item.id,
    commands: (value) => [setCommand(item, { ...pushedEnd(item, name, value), [name]: value })],
    async type(text) {
      const number = await scene.engine.query<number>({ type: 'quantity', text, unit });
      if (number !== null) return setField(field, parameter.altitude ? scene.yOf(number) : number);
      // The console knows any words that stand for numbers, and otherwise says what is wrong.
      return scene.run(`${item.list} ${addressOf(item.id)} ${name}=${JSON.stringify(text)}`);
    },
  };
  return field;
}

/** `from` may not lie above `to`, so an end that passes the other takes it along. */
function pushedEnd({ values: { from, to } }: Item, name: string, value: Value): Record<string, Value> {
  if (typeof from !== 'number' || typeof to !== 'number' || typeof value !== 'number') return {};
  if (name === 'from' && value > to) return { to: value };
  return name === 'to' && value < from ? { from: value } : {};
}

export function setField(field: Field, value: Value): Promise<Reply> {
  return scene.ask({ type: 'apply', commands: field.commands(value) });
}

/** Like `setField`, but the land is a draft and the changes share one undo step until `scene.endGesture`. */
export function dragField(field: Field, value: Value): Promise<Reply> {
  const commands = field.commands(value);
  return scene.ask({ type: 'apply', commands, gesture: `${field.item ?? ''}.${field.parameter.name}` });
}
