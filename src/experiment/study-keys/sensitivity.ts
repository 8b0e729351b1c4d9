import { z } from 'zod';
import { unknownName } from '../../engine/nearest.ts';
import { declaredParams, type Rows, type ScalarAt, scalarsOf, valueAt } from '../../engine/param-paths.ts';
import { matchName } from '../../engine/param-values.ts';
import type { NumberParam, Origin, Scalar } from '../../engine/params.ts';
import type { Measure, Variant } from '../experiment.ts';
import { MAX_VARIANTS } from '../limits.ts';
import { readMeasure } from '../read-measure.ts';
import type { CheckedVariant } from '../read-variant.ts';
import { measureSchema, textSchema } from '../schema-parts.ts';
import type { Written } from '../written.ts';
import { checkMargin, marginSchema } from './margin.ts';
import type { StudyReader } from './reader.ts';
import { type Skipped, settingName, trial } from './trial.ts';

/** One parameter given another value. */
export interface Move {
  path: string;
  origin?: Origin;
  from: Scalar;
  to: Scalar;
}

export interface SensitivityStudy {
  kind: 'sensitivity';
  baseline: Variant;
  moves: { move: Move; variant: Variant }[];
  skipped: Skipped[];
  measure: Measure;
  margin?: number;
}

/** How far a number is moved, as a share of its value. */
const SHIFT = 0.2;

const schema = z
  .strictObject({
    params: z
      .array(textSchema, { error: 'a list of parameters' })
      .min(1)
      .nullish()
      .describe(
        'The paths of parameters, groups, tables, rows or forces. The default is every interpreted or invented rule',
      ),
    measure: measureSchema.optional(),
    margin: marginSchema,
  })
  .describe('Move each parameter alone, and rank the effects');

export const sensitivityReader: StudyReader<z.output<typeof schema>, SensitivityStudy> = {
  schema,
  async read({ margin }, written, base, reader) {
    const params = written.at('params');
    const scalars = params.isGiven ? namedScalars(params, base) : doubtfulScalars(params, base);
    const measure = readMeasure(written.at('measure'), [base]);
    if (scalars === undefined || measure === undefined) return undefined;
    checkMargin(written.at('margin'), margin, measure);

    const wanted = scalars.flatMap((scalar) => movesOf(scalar, base));
    if (wanted.length > MAX_VARIANTS) {
      return params.report(
        `These parameters have ${wanted.length} moves, and the most is ${MAX_VARIANTS}. List fewer under params.`,
      );
    }
    const moves: SensitivityStudy['moves'] = [];
    const skipped: Skipped[] = scalars
      .filter(({ path }) => !wanted.some((move) => move.path === path))
      .map(({ path }) => ({ name: path, reason: 'It has no neighbouring value to move to. Try others with sweep.' }));
    for (const move of wanted) {
      const name = settingName(move.path, move.to);
      const tried = await trial(params, async () => {
        const moved = await reader.derive(base, name, { params: [params.standIn({ [move.path]: move.to })] });
        // A move may take away the side that is measured.
        return moved && readMeasure(params.standIn(measure), [base, moved]) && moved;
      });
      if ('reason' in tried) skipped.push({ name, ...tried });
      else moves.push({ move, variant: tried.variant });
    }
    if (moves.length === 0) return params.report(`No move can be played. ${skipped[0].name}: ${skipped[0].reason}`);
    return { kind: 'sensitivity', baseline: base.variant, moves, skipped, measure, margin };
  },
};

/** Forces are left out: which armies meet is the question put to the rules, and no rule itself. */
function doubtfulScalars(written: Written, { game, values }: CheckedVariant): ScalarAt[] | undefined {
  const scalars = scalarsOf(game.params, values).filter(
    ({ param: { origin }, within }) => within !== 'force' && (origin === 'interpreted' || origin === 'invented'),
  );
  if (scalars.length > 0) return scalars;
  return written.report(
    `${game.name} marks no rule as interpreted or invented. List the parameters to move under sensitivity.params.`,
  );
}

/** A name stands for everything at or under its path. */
function namedScalars(written: Written, { game, values }: CheckedVariant): ScalarAt[] | undefined {
  const scalars = scalarsOf(game.params, values);
  const starts = (path: string) => path.split('.').map((_, index, parts) => parts.slice(0, index + 1).join('.'));
  const known = [
    ...new Set([...declaredParams(game.params).map(([path]) => path), ...scalars.flatMap(({ path }) => starts(path))]),
  ];
  const found = written.members().map((member) => {
    const given = String(member.value);
    const name = matchName(given, known);
    if (name === undefined) return member.report(unknownName('parameter', given, known));
    const under = scalars.filter(({ path }) => starts(path).includes(name));
    return under.length > 0 ? under : member.report(`${name} holds nothing to move.`);
  });
  return found.every((under) => under !== undefined) ? [...new Set(found.flat())] : undefined;
}

function movesOf(scalar: ScalarAt, base: CheckedVariant): Move[] {
  const { path, param, value } = scalar;
  const others = [...new Set(neighboursOf(scalar, base))].filter((other) => other !== value);
  return others.map((to) => ({ path, origin: param.origin, from: value, to }));
}

function neighboursOf({ param, value }: ScalarAt, base: CheckedVariant): readonly Scalar[] {
  switch (param.kind) {
    case 'bool':
      return [!value];
    case 'choice':
      return param.choices;
    case 'rowOf':
      return value === '' ? [] : Object.keys(valueAt(base.values, param.table) as Rows);
    case 'text':
      return [];
    default:
      return shifted(param, value as number);
  }
}

/** A move stops at the parameter's limit. A fifth of 0 is nothing, so a fraction at 0 moves by a fifth of its range. */
function shifted({ kind, min = -Infinity, max = Infinity }: NumberParam, value: number): number[] {
  const shift = SHIFT * Math.abs(value);
  const step = kind === 'int' ? Math.max(1, Math.round(shift)) : shift || SHIFT * (max - min);
  if (!Number.isFinite(step)) return [];
  const tidy = (moved: number) => (kind === 'int' ? moved : Number(moved.toPrecision(12)));
  return [Math.max(min, tidy(value - step)), Math.min(max, tidy(value + step))];
}
