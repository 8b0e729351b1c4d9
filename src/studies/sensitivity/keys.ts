import { z } from 'zod';
import type { Measure, Variant } from '../../input/experiment.ts';
import { MAX_VARIANTS } from '../../input/limits.ts';
import { readMeasure } from '../../input/read-measure.ts';
import { measureSchema, textSchema } from '../../input/schema-parts.ts';
import { checkMargin, marginSchema, type Skipped, settingName, trial } from '../common/keys.ts';
import type { StudyReader } from '../study.ts';
import { doubtfulScalars, type Move, movesOf, namedScalars } from './moves.ts';

export interface SensitivityStudy {
  kind: 'sensitivity';
  baseline: Variant;
  moves: { move: Move; variant: Variant }[];
  skipped: Skipped[];
  measure: Measure;
  margin?: number;
}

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
    const chosen = params.isGiven ? namedScalars(params, base) : doubtfulScalars(params, base);
    const measure = readMeasure(written.at('measure'), [base]);
    if (chosen === undefined || measure === undefined) return undefined;
    checkMargin(written.at('margin'), margin, measure);

    const wanted = chosen.scalars.flatMap((scalar) => movesOf(scalar, base));
    if (wanted.length > MAX_VARIANTS) {
      return params.report(
        `These parameters have ${wanted.length} moves, and the most is ${MAX_VARIANTS}. List fewer under params.`,
      );
    }
    const moves: SensitivityStudy['moves'] = [];
    const fixed = chosen.scalars
      .filter(({ path }) => !wanted.some((move) => move.path === path))
      .map(({ path }) => ({ name: path, reason: 'It has no neighbouring value to move to. Try others with sweep.' }));
    const skipped = [...chosen.leftOut, ...fixed];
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
