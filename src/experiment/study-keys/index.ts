import type { StudyReader } from './reader.ts';

/** A question put to several variants. `kind` is the key that the user wrote. */
export type Study = { kind: never };

/** By the key that the user writes. */
export const studyReaders: Record<string, StudyReader<unknown, Study>> = {};
