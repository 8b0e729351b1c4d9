import type { Scalar } from '../../engine/params.ts';
import type { Written } from '../written.ts';

/** Something that a study meant to play and could not. */
export interface Skipped {
  name: string;
  /** In whole sentences. */
  reason: string;
}

/** Reads something that may turn out to be unplayable, and gives the reason for that in place of an error. */
export async function trial<T>(written: Written, read: () => Promise<T | undefined>): Promise<T | { reason: string }> {
  const { result, problems } = await written.source.problems.apart(read);
  return result ?? { reason: [...new Set(problems.map(({ message }) => message))].join(' ') };
}

/** A value as it appears in a variant's name. */
export function settingName(path: string, label: Scalar): string {
  return `${path}=${label === '' ? '(none)' : label}`;
}
