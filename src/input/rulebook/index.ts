import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Battle } from '../../rulebook/battle/index.ts';
import { readRulebook } from './load.ts';
import { shippedFile } from './shipped.ts';

export type { Battle };

/**
 * A rulebook as a game, to spread and change: `{ ...loadRulebook(new URL('./war.yaml', import.meta.url)), outcome }`.
 * It takes a file, or the name of a shipped rulebook.
 */
export function loadRulebook(source: string | URL): Battle {
  const file = typeof source === 'string' ? (shippedFile(source) ?? resolve(source)) : fileURLToPath(source);
  return readRulebook(file).game;
}
