import type { z } from 'zod';
import type { Study } from '../experiment.ts';
import type { CheckedVariant, VariantReader } from '../read-variant.ts';
import type { Written } from '../written.ts';

/** Reads one study's key. */
export interface StudyReader<Shape = unknown> {
  schema: z.ZodType<Shape>;
  /** Called once the key fits its schema and the base is sound. `undefined` means that a problem was reported. */
  read(shape: Shape, written: Written, base: CheckedVariant, variants: VariantReader): Promise<Study | undefined>;
}

/** By the key that the user writes. */
export const studyReaders: Record<string, StudyReader> = {};
