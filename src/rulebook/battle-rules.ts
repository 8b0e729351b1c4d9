import { meanOf } from '../dice/distribution.ts';
import { constant, fixedValue, NONE } from '../dice/formula.ts';
import { unknownName } from '../engine/nearest.ts';
import { isRecord } from '../engine/param-values.ts';
import type { Scalar } from '../engine/params.ts';
import { contextOf } from './context.ts';
import type { Faults, Path } from './faults.ts';
import type { Morale, Order, Point, Scenario, TerrainPiece, Turn, UnitFormula } from './model.ts';
import type { Names, Standpoint } from './names.ts';
import { boolOf, dataOf, type Group, groupOf, isNone, itemsOf, numberOf, spelt, textOf } from './values.ts';

const OF_UNIT: Standpoint = { roles: { unit: 'unit' } };
const PIECE_KEYS = ['name', 'at', 'size', 'cover', 'blocks', 'slow'];
/** No table is longer, and no battlefield has so few inches. */
const MOST_FEET = 8;
const MOST = { inches: 1000, objectives: 20, pieces: 200 };

/** Reads `turn`, `morale` and `scenario`. After a fault, what it returns only stands in. */
export class BattleRules {
  /** Every formula about a unit, to be tried on each before any game. */
  readonly formulas: [Path, UnitFormula][] = [];
  private readonly sides: readonly string[];
  private readonly names: Names;
  private readonly faults: Faults;

  constructor(sides: readonly string[], names: Names, faults: Faults) {
    this.sides = sides;
    this.names = names;
    this.faults = faults;
  }

  turn(values: Group): Turn {
    const orders = Object.entries(groupOf(values.orders)).map(([name, order]) => this.order(name, groupOf(order)));
    if (orders.length === 0) this.faults.add(['turn', 'orders'], 'Give at least one order.');
    const firsts = [...this.sides, 'rolled', 'finishedFirst'];
    const first = spelt(values.first, firsts);
    if (first === undefined) this.faults.add(['turn', 'first'], unknownName('choice', String(values.first), firsts));
    return {
      activation: this.wordOr(['turn', 'activation'], values.activation, ['alternate', 'sides', 'drawn']),
      first: first === 'rolled' || first === 'finishedFirst' ? first : this.sides.indexOf(first ?? ''),
      orders,
      phases: this.phases(values.phases, orders),
      strikeBack: values.strikeBack === true,
    };
  }

  morale(values: Group): Morale | undefined {
    if (isNone(values.need)) return undefined;
    const [when, roll, need] = ['when', 'roll', 'need'].map((key) => this.formula(['morale', key], values[key]));
    const fail = this.wordOr(['morale', 'fail'], values.fail, ['shaken', 'flees']);
    return { when, roll, need, under: values.under === true, fail };
  }

  scenario(values: Group): Scenario {
    const inches = pointOf(values.size);
    const fits = inches?.every((length) => length >= 4 && length <= MOST.inches);
    const wanted = `Give the table's width and depth, each from 4 to ${MOST.inches} inches, as in [48, 48].`;
    const size = (fits ? inches : this.faults.add(['scenario', 'size'], wanted)) ?? [MOST.inches, MOST.inches];
    if (Math.max(...size) <= MOST_FEET) {
      const meant = size.map((feet) => 12 * feet).join(', ');
      this.faults.warn(['scenario', 'size'], `This is in inches. If you meant feet, write [${meant}].`);
    }
    const deployment = values.deployment as Scenario['deployment'];
    if (typeof deployment === 'number' && 2 * deployment > size[1]) {
      this.faults.add(['scenario', 'deployment'], `Two zones ${deployment} deep do not fit a table ${size[1]} deep.`);
    }
    const points = groupOf(values.victoryPoints);
    return {
      size,
      deployment,
      terrain: this.terrain(values.terrain, size),
      objectives: this.objectives(values.objectives, size),
      holdRange: values.holdRange as number,
      victoryPoints: this.sides.map((side) => ({
        objective: this.bySide('objective', points.objective, side, { roles: {} }),
        kill: this.bySide('kill', points.kill, side, OF_UNIT),
      })),
      rounds: values.rounds as number,
      margin: values.margin as number,
    };
  }

  private formula(path: Path, value: unknown, from = OF_UNIT, isFixed = false): UnitFormula {
    const compiled = this.names.formula(path, value as Scalar, from, isFixed) ?? constant(NONE);
    const formula: UnitFormula = {
      text: String(value),
      hasDice: compiled.hasDice,
      roll: (unit, situation, dice) => compiled.roll(contextOf(situation, unit), dice),
      distribution: (unit, situation) => compiled.distribution(contextOf(situation, unit)),
      mean(unit, situation) {
        const context = contextOf(situation, unit);
        return compiled.hasDice ? meanOf(compiled.distribution(context)) : fixedValue(compiled, context);
      },
    };
    this.formulas.push([path, formula]);
    return formula;
  }

  private wordOr<Word extends string>(path: Path, value: unknown, words: readonly Word[]): Word | UnitFormula {
    const word = spelt(value, words);
    if (word !== undefined) return word;
    if (!/^(?!round$)[a-z ]*$/i.test(String(value)) || this.names.isNumber(String(value)))
      return this.formula(path, value);
    this.faults.add(path, unknownName('choice', String(value), words));
    return words[0];
  }

  private order(name: string, values: Group): Order {
    const given = (key: string, isFixed: boolean) =>
      isNone(values[key]) ? undefined : this.formula(['turn', 'orders', name, key], values[key], OF_UNIT, isFixed);
    const [move, when] = [given('move', false), given('when', true)];
    return { name, move, shoot: values.shoot === true, fight: values.fight === true, when };
  }

  private phases(value: unknown, orders: readonly Order[]): Turn['phases'] {
    if (isNone(value)) return [{ name: '', orders: orders.map((_, index) => index) }];
    const path = ['turn', 'phases'];
    const names = orders.map(({ name }) => name);
    const data = dataOf(value);
    const groups: [string, unknown][] = isRecord(data)
      ? Object.entries(data)
      : itemsOf(data).flatMap((item) =>
          isRecord(item) ? Object.entries(item) : [[itemsOf(item).map(textOf).join(' or '), item]],
        );
    const before = this.faults.found.length;
    const phases = groups.map(([name, listed]) => ({
      name,
      orders: itemsOf(listed).flatMap((written) => {
        const order = spelt(written, names) ?? this.faults.add(path, unknownName('order', textOf(written), names));
        return order === undefined ? [] : names.indexOf(order);
      }),
    }));
    const missing = names.filter((_, index) => !phases.some((phase) => phase.orders.includes(index)));
    if (missing.length > 0 && this.faults.found.length === before) {
      this.faults.add(path, `No phase has ${missing.join(' or ')}, so no unit could ever do it.`);
    }
    return phases.filter((phase) => phase.orders.length > 0);
  }

  private bySide(key: string, value: Group[string], side: string, from: Standpoint): UnitFormula {
    const path = ['scenario', 'victoryPoints', key];
    if (typeof value !== 'object') return this.formula(path, isNone(value) ? 0 : value, from);
    for (const name of Object.keys(value)) {
      if (spelt(name, this.sides) === undefined)
        this.faults.add([...path, name], unknownName('side', name, this.sides));
    }
    const own = spelt(side, Object.keys(value));
    return this.formula([...path, own ?? side], own === undefined || isNone(value[own]) ? 0 : value[own], from);
  }

  private objectives(value: unknown, size: Point): Scenario['objectives'] {
    const path = ['scenario', 'objectives'];
    const data = isNone(value) ? 0 : dataOf(value);
    const count = Array.isArray(data) ? data.length : numberOf(data);
    if (!Number.isInteger(count) || count < 0 || count > MOST.objectives) {
      this.faults.add(path, `Give a number from 0 to ${MOST.objectives}, or points such as [[12, 24], [36, 24]].`);
      return 0;
    }
    return Array.isArray(data)
      ? data.flatMap((point, index) => this.onTable([...path, `${index + 1}`], point, size))
      : count;
  }

  private onTable(path: Path, value: unknown, [width, depth]: Point): Point[] {
    const point = pointOf(value);
    if (point !== undefined && Math.min(...point) >= 0 && point[0] <= width && point[1] <= depth) return [point];
    return this.faults.add(path, `Give a point on the table, from [0, 0] to [${width}, ${depth}].`) ?? [];
  }

  private terrain(value: unknown, table: Point): Scenario['terrain'] {
    const data = dataOf(value);
    if (isNone(data)) return 'none';
    if (spelt(data, ['random']) !== undefined) return 'random';
    const pieces = isRecord(data) ? Object.entries(data).map(([name, piece]) => ({ name, ...groupOf(piece) })) : data;
    if (!Array.isArray(pieces) || pieces.length > MOST.pieces) {
      const example = '{ at: [24, 24], size: [6, 4], cover: true }';
      this.faults.add(
        ['scenario', 'terrain'],
        `Write none, random, or a list of up to ${MOST.pieces} pieces such as ${example}.`,
      );
      return 'none';
    }
    return pieces.flatMap((written, index): TerrainPiece[] => {
      const path = ['scenario', 'terrain', `${index + 1}`];
      const piece = groupOf(written);
      const unknown = Object.keys(piece).find((key) => !PIECE_KEYS.includes(key));
      if (unknown !== undefined)
        return this.faults.add([...path, unknown], unknownName('key', unknown, PIECE_KEYS)) ?? [];
      const size = pointOf(typeof piece.size === 'number' ? [piece.size, piece.size] : piece.size);
      if (size === undefined || Math.min(...size) <= 0) {
        return this.faults.add([...path, 'size'], 'Give a width and a depth in inches, as in [6, 4].') ?? [];
      }
      const [cover, blocks, slow] = ['cover', 'blocks', 'slow'].map(
        (key) => boolOf(piece[key] ?? false) ?? this.faults.add([...path, key], 'Write true or false.') ?? false,
      );
      const name = textOf(piece.name ?? 'terrain');
      return this.onTable([...path, 'at'], piece.at, table).map((at) => ({ name, at, size, cover, blocks, slow }));
    });
  }
}

/** `[48, 36]`, `48, 36` or `48 x 36`. */
function pointOf(value: unknown): Point | undefined {
  const items = itemsOf(typeof value === 'string' ? value.replace(/\s*[x×]\s*/i, ',') : value);
  const numbers = items.map((item) => (typeof item === 'object' ? NONE : Number(String(item).replace(/["”]$/, ''))));
  return numbers.length === 2 && numbers.every(Number.isFinite) ? [numbers[0], numbers[1]] : undefined;
}
