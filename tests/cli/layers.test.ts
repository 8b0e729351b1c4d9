import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { inEmptyFolder, write } from '../input/folder.ts';

inEmptyFolder();

const LINT = fileURLToPath(new URL('../../scripts/lint-layers.js', import.meta.url));

test.each([
  ['play/a.ts', '../engine/game.ts', ''],
  ['studies/tune/a.ts', '../common/keys.ts', ''],
  ['input/a.ts', '../studies/index.ts', 'input/ may not import from studies/'],
  ['games/dust/a.ts', '../../agents/mcts.ts', 'games/ may not import from agents/'],
  ['run/a.ts', '../studies/tune/index.ts', 'only studies/ may know a study by name'],
])('%s importing %s', (file, target, fault) => {
  write({ [`src/${file}`]: `import type { A } from '${target}';` });
  const { status, stderr } = spawnSync(process.execPath, [LINT], { encoding: 'utf8' });
  expect(status).toBe(fault === '' ? 0 : 1);
  expect(stderr).toContain(fault);
});
