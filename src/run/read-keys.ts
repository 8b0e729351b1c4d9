import type { z } from 'zod';
import type { Experiment } from '../input/experiment.ts';
import { isRate } from '../input/measures.ts';
import { readExpect } from '../input/read-measure.ts';
import type { CheckedVariant, VariantReader } from '../input/read-variant.ts';
import { parseWritten } from '../input/schema-parts.ts';
import type { Written } from '../input/written.ts';
import { warnOfUnseated } from '../studies/common/keys.ts';
import { readCrossCheck } from '../studies/cross-check/keys.ts';
import { type Study, studyReaders } from '../studies/index.ts';
import { experimentSchema, settingsSchema } from './schema.ts';

type Keys = z.output<typeof settingsSchema> & Pick<Experiment, 'study' | 'expect' | 'crossCheck'>;

/** Reads the keys of an experiment that are not the base variant's. Each is checked, whatever is wrong with others. */
export async function readKeys(
  root: Written,
  base: CheckedVariant | undefined,
  variants: VariantReader,
): Promise<Keys> {
  root.allowKeys(Object.keys(experimentSchema.shape).filter((key) => key !== '$schema' || root.at(key).isGiven));
  const settings = parseWritten(root, settingsSchema);
  const readStudy = studyIn(root, variants);
  if (base === undefined) return { ...settings };

  const study = await readStudy(base);
  warnOfUnseated(base, variants.derived);
  if (root.source.problems.count === 0) checkPrecision(root.at('precision'), settings?.precision, study);
  const expect = readExpect(root.at('expect'), variants.derived.length > 0 ? variants.derived : [base]);
  const crossCheck = await readCrossCheck(root.at('crossCheck'), { base, study, readStudy, variants });
  return { ...settings, study, expect, crossCheck };
}

/** Checks the shape of the experiment's study, and gives the function that reads it for a base. */
function studyIn(root: Written, variants: VariantReader): (base: CheckedVariant) => Promise<Study | undefined> {
  const [written, ...others] = root.members().filter(({ key }) => Object.hasOwn(studyReaders, key));
  for (const other of others) other.report(`An experiment holds one study, and this has ${written.key} already.`);
  if (written === undefined) return async () => undefined;
  const reader = studyReaders[written.key];
  for (const [key, reason] of Object.entries(reader.refuses ?? {})) {
    if (root.at(key).isGiven) root.at(key).report(`${key} cannot go with ${written.key}. ${reason}`);
  }
  // A study whose every key has a default may be written with nothing after it.
  const shape = parseWritten(written.isGiven ? written : written.standIn({}), reader.schema);
  return async (base) => (shape === undefined ? undefined : reader.read(shape, written, base, variants));
}

/** Any rate is known to ±1 at once, so such a precision was meant in per cent. */
function checkPrecision(written: Written, precision: number | undefined, study: Study | undefined): void {
  const isOfRate = study === undefined || !('measure' in study) || isRate(study.measure);
  if (isOfRate && precision !== undefined && precision >= 1) {
    written.report('The precision of a rate is a fraction below 1. Write 2% or 0.02, and not 2.');
  }
}
