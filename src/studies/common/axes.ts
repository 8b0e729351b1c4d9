import { z } from 'zod';
import { unknownName } from '../../engine/nearest.ts';
import { declaredParams, type ScalarAt } from '../../engine/param-paths.ts';
import { checkScalar, isRecord, matchName } from '../../engine/param-values.ts';
import type { Scalar } from '../../engine/params.ts';
import { MAX_VARIANTS } from '../../input/limits.ts';
import { readScalar } from '../../input/read-params.ts';
import type { VariantReader } from '../../input/read-variant.ts';
import { numberSchema, parseWritten, readLater } from '../../input/schema-parts.ts';
import { type CheckedVariant, type ParamLayer, type Patch, scalarsIn } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';
import { settingName } from './keys.ts';

/** One swept parameter. A value that is no short scalar, such as a force or a map, is given by a label. */
export interface Axis {
  path: string;
  values: Scalar[];
}

export interface PlannedAxis extends Axis {
  /** For each of `values`: the sheets that it names, and last its other settings. */
  layers: ParamLayer[][];
}

const LONGEST_LABEL = 60;

const rangeSchema = z.strictObject({
  from: numberSchema({ kind: 'number' }),
  to: numberSchema({ kind: 'number' }),
  step: numberSchema({ kind: 'number' })
    .refine((step) => step !== 0, 'step cannot be 0.')
    .optional()
    .describe('The default is 1'),
});

const valuesSchema = z.union([z.array(z.unknown()), rangeSchema]);
const groupSchema = z.record(z.string(), z.union([z.array(z.unknown()), z.record(z.string(), z.unknown())]));

export const axesSchema = z
  .record(z.string(), readLater(z.union([valuesSchema, groupSchema])))
  .describe('The values of each parameter, by its path: a list, or from, to and step');

/** `undefined` means that a problem was reported. */
export async function readAxes(
  written: Written,
  base: CheckedVariant,
  reader: VariantReader,
): Promise<PlannedAxis[] | undefined> {
  const { problems } = written.source;
  const before = problems.count;
  const axes: PlannedAxis[] = [];
  for (const [path, member] of pathsIn(written, '')) {
    const axis = readAxis(path, member, base);
    if (axes.some((other) => other.path === axis?.path)) member.report(`${path} is swept twice.`);
    else if (axis !== undefined) {
      const layers: ParamLayer[][] = [];
      for (const setting of axis.settings)
        layers.push(await reader.layers(base.game, [member.standIn({ [axis.path]: setting })]));
      axes.push({ path: axis.path, values: axis.values, layers });
    }
  }
  if (problems.count > before) return undefined;
  return axes.length > 0 ? axes : written.report(`${written.path[0]} needs a parameter, such as { speed: [1, 2, 3] }.`);
}

/** One value of each axis. */
export interface Combination {
  name: string;
  patch: Patch;
  /** For each axis, the index of its value. */
  at: number[];
  /** Its values by path. */
  swept: Record<string, Scalar>;
}

/** The last axis changes fastest. */
export function combinationsOf(axes: readonly PlannedAxis[]): Combination[] {
  let all: number[][] = [[]];
  for (const { values } of axes) all = all.flatMap((start) => values.map((_, index) => [...start, index]));
  return all.map((at) => {
    const swept = axes.map(({ path, values }, axis) => [path, values[at[axis]]] as const);
    const chosen = axes.map(({ layers }, axis) => layers[at[axis]]);
    // In one layer, a path refines a whole force or table, whichever axis comes first.
    const settings = Object.assign({}, ...chosen.map((layers) => layers.at(-1)));
    const patch = { params: [...chosen.flatMap((layers) => layers.slice(0, -1)), settings] };
    return {
      name: swept.map(([path, value]) => settingName(path, value)).join(', '),
      patch,
      at,
      swept: Object.fromEntries(swept),
    };
  });
}

/** A map of lists and ranges is a group of parameters. A map of plain values is a range. */
function pathsIn(map: Written, prefix: string): [path: string, written: Written][] {
  return map.members().flatMap((member): [string, Written][] => {
    const inner = member.members();
    const isGroup = isRecord(member.value) && inner.length > 0 && inner.every((each) => each.members().length > 0);
    return isGroup ? pathsIn(member, `${prefix}${member.key}.`) : [[prefix + member.key, member]];
  });
}

function readAxis(given: string, written: Written, base: CheckedVariant) {
  const { game } = base;
  const scalars = scalarsIn(base);
  const paths = scalars.map(({ path }) => path);
  const path = matchName(given, paths) ?? given;
  const scalar = scalars.find((candidate) => candidate.path === path);
  const known = [...new Set([...declaredParams(game.params).map(([declared]) => declared), ...paths])];
  if (!known.some((other) => other === path || other.startsWith(`${path}.`))) {
    return written.report(unknownName('parameter', path, known));
  }

  const settings = settingsIn(written, path, scalar);
  if (settings === undefined) return undefined;
  const spelt = settings.map((setting) => JSON.stringify(setting));
  const repeated = spelt.find((setting, index) => spelt.indexOf(setting) < index);
  if (repeated !== undefined) return written.report(`The values of ${path} hold ${repeated} twice.`);
  return { path, settings, values: labelsOf(settings) };
}

function settingsIn(written: Written, path: string, scalar: ScalarAt | undefined): unknown[] | undefined {
  const isList = Array.isArray(written.value);
  if (!isList && !isRecord(written.value))
    return written.mustBe('a list of values, or a range such as { from: 1, to: 5 }');
  const members = isList ? written.members() : stepsOf(written)?.map((value) => written.standIn(value));
  if (members === undefined) return undefined;
  if (members.length === 0) return written.report(`${path} needs at least one value.`);
  if (members.length > MAX_VARIANTS) return written.report(tooMany(members.length));
  if (scalar === undefined) return members.map(({ value }) => value);

  // A value that the parameter can never take is a mistake, and not a combination to skip.
  const settings: Scalar[] = [];
  for (const member of members) {
    const given = typeof member.value === 'string' ? readScalar(scalar.param, member.value) : member.value;
    const checked = checkScalar(scalar.param, path, given);
    if (checked.problem !== undefined) return member.report(checked.problem);
    settings.push(checked.value);
  }
  return settings;
}

function stepsOf(written: Written): number[] | undefined {
  const range = parseWritten(written, rangeSchema);
  if (range === undefined) return undefined;
  const { from, to } = range;
  const step = Math.abs(range.step ?? 1);
  // Binary fractions would otherwise lose the last step of 0 to 0.3 by 0.1.
  const count = Math.floor(Math.abs(to - from) / step + 1e-9) + 1;
  if (count > MAX_VARIANTS) return written.report(tooMany(count));
  if (count === 1 && from !== to)
    return written.report(`A step of ${step} goes past ${to} at once. Give a smaller step.`);
  return Array.from({ length: count }, (_, index) => {
    const value = from + Math.sign(to - from) * index * step;
    if (Math.abs(value) < 1e-9 * step) return 0;
    return Number.isInteger(value) ? value : Number(value.toPrecision(12));
  });
}

export function tooMany(combinations: number): string {
  const [asked, most] = [combinations, MAX_VARIANTS].map((count) => count.toLocaleString('en'));
  return `This sweep has ${asked} combinations, and the most is ${most}. Take larger steps, or fewer parameters.`;
}

/** Numbers the settings when their own text is too long for a name, or does not tell them apart. */
function labelsOf(settings: readonly unknown[]): Scalar[] {
  const labels = settings.map((setting) => (typeof setting === 'object' ? textOf(setting) : (setting as Scalar)));
  const texts = labels.map(String);
  const areFit =
    new Set(texts).size === texts.length && texts.every((text) => text.length <= LONGEST_LABEL && !text.includes('\n'));
  return areFit ? labels : labels.map((_, index) => `#${index + 1}`);
}

function textOf(setting: unknown): string {
  if (Array.isArray(setting)) return setting.map(textOf).join(' + ');
  if (!isRecord(setting)) return String(setting);
  return Object.entries(setting)
    .map(([key, value]) => `${key} ${textOf(value)}`)
    .join(' + ');
}
