/** A field joins a parameter's declaration to one value in the document, so that one set of controls suits them all. */

import type { Command, Parameter, Reply, Request } from '../generated/api';
import {
  asText,
  declared,
  isPercentage,
  titled,
  typedPercentage,
  type Path,
  type Value,
} from '../parameters';
import { addressOf, setCommand, type Item } from '../state/lists';
import { scene } from '../state/scene.svelte';
import { labelOf } from './labels';
import { levelText } from './levels';

export interface Field {
  parameter: Parameter;
  label: string;
  value: Value;
  /** The value as a slider sees it. */
  number: number;
  /** A number as it is shown, with its unit. */
  text: string;
  default: Value;
  /** The list's item that has it, if it is not a group's. */
  item?: number;
  /** The commands that give it a value. */
  commands(value: Value): Command[];
  /** The request that gives it typed text, with any unit. */
  requestFor(text: string): Request | Promise<Request>;
}

/** Where 0 leaves the choice to the engine. */
const AUTOMATIC: Path[] = ['camera.focus', 'layer.count', 'lake.radius'];

function textOf(parameter: Parameter, number: number): string {
  return asText(parameter, parameter.altitude ? scene.altitudeOf(number) : number);
}

export function groupField(path: Path, label?: string): Field {
  const parameter = declared(path);
  const hasAuto = AUTOMATIC.includes(path);
  const text = parameter.kind === 'level' ? levelText(path) : textOf(parameter, scene.number(path));
  return {
    parameter,
    label: label ?? labelOf(path),
    value: scene.value(path),
    number: scene.number(path),
    text: hasAuto && scene.number(path) === 0 ? 'Auto' : text,
    default: parameter.default,
    commands: (value) => scene.setCommands(path, value),
    // The console reads units and words such as `valley_floor`, so typed text goes through it.
    requestFor(typed) {
      const value = hasAuto && /^auto$/i.test(typed) ? '0' : typed;
      return scene.editRequest(parameter.group, `${parameter.name}=${JSON.stringify(value)}`);
    },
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
    label: name === 'accent' ? 'Second colour' : titled(name),
    value,
    number: Number(value),
    text: textOf(parameter, Number(value)),
    default: item.declaration.defaults[name] ?? null,
    item: item.id,
    commands: (value) => [setCommand(item, { ...pushedEnd(item, name, value), [name]: value })],
    async requestFor(text) {
      const number = await scene.engine.query<number>({ type: 'quantity', text, unit });
      if (number !== null)
        return { type: 'apply', commands: field.commands(parameter.altitude ? scene.yOf(number) : number) };
      // The console knows any words that stand for numbers, and otherwise says what is wrong.
      return { type: 'line', line: `${item.list} ${addressOf(item.id)} ${name}=${JSON.stringify(text)}` };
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

/** What a field takes, in the unit that it shows. */
function takes({ parameter, text }: Field): string {
  const { kind, range, unit } = parameter;
  if (kind === 'level')
    return text.endsWith('%') ? 'a percentage, such as 50%' : 'an altitude, such as 1400 m';
  if (range[1] > 1e6 && unit === 'm')
    return `a length${range[0] > 0 ? ' above 0' : ''}, such as 25 m or 1.5 km`;
  const [least, most] = range.map((end) => asText(parameter, end));
  return `a ${kind === 'integer' ? 'whole ' : ''}number from ${least} to ${most}`;
}

/** Takes what the user typed. A bare number is in the unit that the field shows. */
export async function typeInto(field: Field, typed: string): Promise<Reply> {
  let text = typed.trim();
  const badValue = `${field.label} cannot be “${text}”. Type ${takes(field)}.`;
  if (isPercentage(field.parameter) || (field.parameter.kind === 'level' && field.text.endsWith('%')))
    text = typedPercentage(text);
  else if (field.parameter.kind === 'level' && /\d$/.test(text)) text += ' m';
  return scene.busyWith(scene.ask(await field.requestFor(text), badValue));
}

/** Like `setField`, but the land is a draft and the changes share one undo step until `scene.endGesture`. */
export function dragField(field: Field, value: Value): Promise<Reply> {
  const commands = field.commands(value);
  return scene.ask({ type: 'apply', commands, gesture: `${field.item ?? ''}.${field.parameter.name}` });
}
