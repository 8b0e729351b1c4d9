import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect } from 'vitest';
import { InputError } from '../../src/input/problems.ts';

/** Runs each test of the file in an empty folder of its own, with no node_modules above it. */
export function inEmptyFolder() {
  const home = process.cwd();
  let folder;
  beforeEach(() => {
    folder = realpathSync(mkdtempSync(join(tmpdir(), 'evenkeel-')));
    process.chdir(folder);
  });
  afterEach(() => {
    process.chdir(home);
    rmSync(folder, { recursive: true });
  });
}

export function write(files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}

/** The lines of the InputError that it must end in. */
export async function refusal(promise) {
  const error = await promise.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(InputError);
  return error.message.split('\n');
}

/** A game's source, with further members on line 4. */
export const gameWith = (
  members = '',
  imports = '',
) => `import { defineGame, int, metric, win } from 'evenkeel'; ${imports}
export default defineGame({ name: 'tiny', sides: () => ['a', 'b'], setup: () => ({}), actor: () => 0,
  actions: () => ['go'], apply() {}, outcome: () => win(0),
  ${members}
});
`;

export const skirmish = `import { bool, choice, defineGame, force, int, metric, number, table, text, win } from 'evenkeel';
export default defineGame({
  name: 'skirmish',
  params: {
    players: int(2, { min: 2, max: 4 }),
    gold: int(5, { min: 0 }),
    odds: number(0.25),
    percent: number(10, { min: 0, max: 100 }),
    fog: bool(false),
    range: choice([0.5, 1.5]),
    map: { code: text('a') },
    units: table({ cost: int(100), note: text('') }, { tank: {}, scout: { cost: 60 } }),
    army: force('units', ['tank']),
  },
  metrics: { damage: metric() },
  validate: ({ gold, players }) => (gold < players ? 'There must be gold for every player.' : undefined),
  sides: ({ players }) => ['red', 'blue', 'green', 'white'].slice(0, players),
  setup: () => ({}), actor: () => 0, actions: () => ['go'], apply() {}, outcome: () => win(0),
  agents: { bold: () => 'go', shy: () => 'go' },
});
`;
