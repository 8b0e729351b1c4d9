import { withText } from './param-values.ts';
import type { ListItem } from './params.ts';

/** Gives a name as the game spells it, if it is known. */
export type FindName = (written: string) => string | undefined;

const COUNT_BEFORE = /^(\d{1,4}) ?[x×] (.+)$/i;
const COUNT_AFTER = /^(.+) [x×] ?(\d{1,4})$/i;
const IN_BRACKETS = /^(.+?) ?\(([^()]*)\)$/;
/** A number or a roll after a space: `Blast 3`, `Anti-air 4+`, `Sustained D3+1`. */
const AFTER_SPACE = /^(.+?):? ([+-]?(?:\d+(?:\.\d+)?[+"”]{0,2}|\d*d\d+(?: ?[+-] ?\d+)?))$/i;
const CLOSING: Readonly<Record<string, string>> = { '"': '"', "'": "'", '“': '”', '‘': '’' };

/** Reads `Blast, Tough(3)` or `['agile', 'beast']`. With no `find`, any name will do. */
export function readList(text: string, find?: FindName): { items: readonly ListItem[]; unknown: string[] } {
  const items: ListItem[] = [];
  const unknown: string[] = [];
  // A name may itself hold a comma.
  for (const written of find?.(text) === undefined ? splitList(text) : [text]) {
    const readings = readingsOf(written);
    const plainest = readings.at(-1) as ListItem;
    const item = find === undefined ? plainest : readings.find(({ name }) => find(name) !== undefined);
    if (item === undefined) unknown.push(plainest.name);
    else items.push(Object.freeze({ ...item, name: find?.(item.name) ?? item.name }));
  }
  return { items: Object.freeze(withText(items, text)), unknown };
}

/** Splits at commas, semicolons and line ends, but not within brackets or quotation marks. */
export function splitList(text: string): string[] {
  const inner = text.trim().replace(/^\[([^\]]*)\]$/, '$1');
  const items = [''];
  let depth = 0;
  let closing: string | undefined;
  for (const [at, mark] of inner.split('').entries()) {
    const isStart = items[items.length - 1].trim() === '';
    if (mark === closing) closing = undefined;
    else if (closing === undefined && isStart && mark in CLOSING && inner.includes(CLOSING[mark], at + 1)) {
      closing = CLOSING[mark];
    } else if (closing === undefined && depth === 0 && ',;\n'.includes(mark)) items.push('');
    else {
      depth = Math.max(0, depth + Number(mark === '(') - Number(mark === ')'));
      items[items.length - 1] += mark;
    }
  }
  return items.map((item) => item.replace(/\s+/g, ' ').trim()).filter((item) => item !== '');
}

/** The longest name first, since `Mk 2` or `Guard (north)` may be a name as it stands. */
function readingsOf(written: string): ListItem[] {
  const [before, after] = [COUNT_BEFORE.exec(written), COUNT_AFTER.exec(written)];
  const counted: ListItem = before
    ? { name: before[2], count: Number(before[1]) }
    : after
      ? { name: after[1], count: Number(after[2]) }
      : { name: written };
  const [, name, argument] = IN_BRACKETS.exec(counted.name) ?? AFTER_SPACE.exec(counted.name) ?? [];
  if (name === undefined) return [{ name: written }, counted];
  const digits = /^([+-]?\d+(?:\.\d+)?)[+"”]{0,2}$/.exec(argument.trim())?.[1];
  const withArgument = { ...counted, name, argument: digits === undefined ? argument.trim() : Number(digits) };
  return [{ name: written }, counted, withArgument];
}

/** The names in a cell that is a list, or text that reads as one. */
export function namesIn(cell: unknown): string[] {
  if (Array.isArray(cell)) return cell.map((item: ListItem) => item.name);
  return typeof cell === 'string' ? splitList(cell) : [];
}

export function itemText({ name, argument, count }: ListItem): string {
  return `${count === undefined ? '' : `${count}x `}${name}${argument === undefined ? '' : `(${argument})`}`;
}
