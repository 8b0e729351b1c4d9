import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { inEmptyFolder, write } from '../input/folder.ts';
import { fixture } from '../support/command.ts';

inEmptyFolder();

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

test('a game needs no annotations under strict, and each slip of the pen is a compile error', () => {
  const pig = readFileSync(fixture('pig'), 'utf8');
  const paths = { evenkeel: [inProject('dist/index.d.ts')] };
  const slips = {
    'param.ts': pig.replace('params.target', 'params.taget'),
    'metric.ts': pig.replace('emit.bust', 'emit.bost'),
    'script.ts': pig.replace("? 'hold'", "? 'hodl'"),
    'apply.ts': pig.replace("=== 'hold'", "=== 'hodl'"),
    'state.ts': pig.replace('state.pot = 0', 'state.pit = 0'),
  };
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: 'preserve',
    target: 'es2023',
    skipLibCheck: true,
    paths,
  };
  write({ 'pig.ts': pig, ...slips, 'tsconfig.json': JSON.stringify({ compilerOptions }) });
  const { stdout } = spawnSync(process.execPath, [inProject('node_modules/typescript/bin/tsc')], { encoding: 'utf8' });
  expect(new Set(stdout.match(/^\S+(?=\(\d+,\d+\): error)/gm))).toEqual(new Set(Object.keys(slips)));
});
