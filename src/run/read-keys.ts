import type { z } from 'zod';
import type { Experiment } from '../input/experiment.ts';
import { isRate, type Measure, sidesIn } from '../input/measures.ts';
import { readExpect, readMeasure } from '../input/read-measure.ts';
import type { VariantReader } from '../input/read-variant.ts';
import { parseWritten } from '../input/schema-parts.ts';
import type { CheckedVariant } from '../input/variants.ts';
import type { Written } from '../input/written.ts';
import { loadStudies, studies } from '../studies/index.ts';
import type { Study } from '../studies/study.ts';
import { commonSchema, settingsSchema } from './schema.ts';

type Keys = z.output<typeof settingsSchema> & Pick<Experiment, 'study' | 'expect'>;

/** Reads the keys of an experiment that are not the base variant's. Each is checked, whatever is wrong with others. */
export async function readKeys(root: Written, base: CheckedVariant | undefined, reader: VariantReader): Promise<Keys> {
  const known = [...Object.keys(commonSchema.shape), ...Object.keys(studies)];
  root.allowKeys(known.filter((key) => key !== '$schema' || root.at(key).isGiven));
  const settings = parseWritten(root, settingsSchema);
  const loaded = await loadStudies((key) => root.members().some((member) => member.key === key));
  const [asked, ...others] = root.members().filter(({ key }) => loaded.has(key) && !loaded.get(key)?.repeats);
  for (const other of others) other.report(`An experiment holds one study, and this has ${asked.key} already.`);

  const read = (key: string, repeated?: object) => {
    const study = loaded.get(key) as Study;
    const shape = shapeOf(study, root, key);
    return shape === undefined || base === undefined
      ? undefined
      : study.read(shape, root.at(key), base, reader, repeated);
  };
  const study = asked && ((await read(asked.key)) as Experiment['study']);
  if (base === undefined) return { ...settings };
  reader.warnOfUnseated(base);
  if (root.source.problems.count === 0) checkPrecision(root.at('precision'), settings?.precision, study);

  const plans: Record<string, unknown> = {};
  for (const [key, { repeats }] of [...loaded].reverse()) {
    if (repeats && root.at(key).isGiven) plans[key] = await read(key, study);
  }
  const variants = reader.tried.length > 0 ? reader.tried : [base];
  // A repeat may have other sides than those that the study's measure was read for.
  if (
    study !== undefined &&
    'measure' in study &&
    variants.some(({ sides }) => !sidesIn(study.measure as Measure).every((side) => sides.includes(side)))
  ) {
    study.measure = readMeasure(asked.at('measure'), variants);
  }
  const expect = readExpect(root.at('expect'), variants);
  return { ...settings, study, expect, ...plans };
}

function shapeOf(study: Study, root: Written, key: string): unknown {
  for (const [refused, reason] of Object.entries(study.refuses ?? {})) {
    if (root.at(refused).isGiven) root.at(refused).report(`${refused} cannot go with ${key}. ${reason}`);
  }
  const written = root.at(key);
  // A study whose every key has a default may be written with nothing after it.
  return parseWritten(written.isGiven ? written : written.standIn({}), study.schema);
}

/** Any rate is known to ±1 at once, so such a precision was meant in per cent. */
function checkPrecision(written: Written, precision: number | undefined, plan: object | undefined): void {
  const isOfRate = plan === undefined || !('measure' in plan) || isRate(plan.measure as Measure);
  if (isOfRate && precision !== undefined && precision >= 1) {
    written.report('The precision of a rate is a fraction below 1. Write 2% or 0.02, and not 2.');
  }
}
