import type { z } from 'zod';
import type { Study } from './experiment.ts';
import type { CheckedVariant, VariantReader } from './read-variant.ts';
import { experimentSchema, settingsSchema } from './schema.ts';
import { parseWritten } from './schema-parts.ts';
import { studyReaders } from './studies/index.ts';
import type { Written } from './written.ts';

type Settings = z.output<typeof settingsSchema>;

/** Reads the keys of an experiment that are not the base variant's. Each is checked, whatever is wrong with others. */
export async function readKeys(
  root: Written,
  base: CheckedVariant | undefined,
  variants: VariantReader,
): Promise<Settings & { study?: Study }> {
  root.allowKeys(Object.keys(experimentSchema.shape).filter((key) => key !== '$schema' || root.at(key).isGiven));
  const settings = parseWritten(root, settingsSchema);
  const [written, ...others] = root.members().filter(({ key }) => Object.hasOwn(studyReaders, key));
  for (const other of others) other.report(`An experiment holds one study, and this has ${written.key} already.`);
  if (written === undefined) return { ...settings };
  const reader = studyReaders[written.key];
  // A study whose every key has a default may be written with nothing after it.
  const shape = parseWritten(written.isGiven ? written : written.standIn({}), reader.schema);
  if (shape === undefined || base === undefined) return { ...settings };
  return { ...settings, study: await reader.read(shape, written, base, variants) };
}
