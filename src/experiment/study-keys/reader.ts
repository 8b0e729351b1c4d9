import type { z } from 'zod';
import type { CheckedVariant, VariantReader } from '../read-variant.ts';
import type { Written } from '../written.ts';

/** Reads one study's key into plain data that holds every variant it starts from, since a cross-check reads it again. */
export interface StudyReader<Shape, Plain> {
  schema: z.ZodType<Shape>;
  /** Why a key makes no sense beside this study, as a sentence. */
  refuses?: { precision?: string; expect?: string };
  /** Called once the key fits its schema and the base is sound. `undefined` means that a problem was reported. */
  read(shape: Shape, written: Written, base: CheckedVariant, variants: VariantReader): Promise<Plain | undefined>;
}
