import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { lexer } from 'marked';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { fixture, readCsv, typeErrorsIn } from '../support/command.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const INSTALL_MS = 600_000;

const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd })).stdout;
/** Through Node, since on Windows npm itself is a batch file that needs a shell. */
const npm = (cwd, ...args) => run(cwd, process.execPath, process.env.npm_execpath, ...args);

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'evenkeel install ')));
const source = join(scratch, 'source');

// Packing builds afresh, so it is done in a copy: other tests are using this checkout's build.
beforeAll(async () => {
  expect(process.env.npm_execpath, 'Start this test with npm run test:system').toBeDefined();
  const files = (await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split('\0');
  for (const file of files)
    if (file !== '' && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(source, file));
  await run(source, 'git', 'init');
  await run(source, 'git', 'add', '.');
  await run(
    source,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--quiet',
    '-m',
    'Copy',
  );
});

afterAll(() => rmSync(scratch, { recursive: true }));

async function tarball() {
  symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'), 'junction');
  await npm(source, 'pack', '--pack-destination', scratch);
  return join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith('.tgz')),
  );
}

/** Edits one cell of the workbook: the first number in the unit's row. */
function setCost(file, unit, cost) {
  const parts = unzipSync(readFileSync(file));
  const sheet = 'xl/worksheets/sheet1.xml';
  parts[sheet] = strToU8(strFromU8(parts[sheet]).replace(new RegExp(`(<t>${unit}</t>.*?<v>)\\d+`), `$1${cost}`));
  writeFileSync(file, zipSync(parts));
}

const LIBRARY_USER = `import { type Results, runExperiment } from 'evenkeel';
import { HexGrid } from 'evenkeel/boards';
import { arcade } from 'evenkeel/games';
import { checkGame, scriptedDice } from 'evenkeel/testing';
import pig from './pig.js';

const results: Results = await runExperiment({ game: './pig.ts', games: 50 }, { workers: 1 });
export const answers: number[] = [
  results.winRates[0].games,
  new HexGrid(3, 3).neighbours(4).length,
  checkGame(pig, { games: 2 }).faults.length + checkGame(arcade, { games: 1 }).faults.length,
  scriptedDice([5]).roll(6),
];
// @ts-expect-error: the types are real ones
export const wrong = () => runExperiment({ gmae: 'arcade' });
`;

describe.each([
  ['a tarball', tarball],
  ['a git URL', () => `git+${pathToFileURL(source)}`],
])('installed from %s', (name, packageOf) => {
  const project = join(scratch, name);
  const evenkeel = (...args) => npm(project, 'exec', '--no', '--', 'evenkeel', ...args);
  const read = (...path) => readFileSync(join(project, ...path), 'utf8');

  beforeAll(async () => {
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
    await npm(project, 'install', '--no-audit', '--no-fund', '--prefer-offline', await packageOf());
    cpSync(fixture('pig'), join(project, 'pig.ts'));
  }, INSTALL_MS);

  test.each([
    ['arcade', 'arcade', 'green'],
    ['pig.ts', 'pig', 'first'],
  ])('the command runs %s through to the report', async (game, folder, side) => {
    await evenkeel('run', game, '--games', '50', '--workers', '1');
    expect(readCsv(join(project, 'results', folder, 'win-rates.csv'))[0]).toMatchObject({
      side,
      games: '50',
      errors: '0',
    });
    expect(read('results', folder, 'report.html')).toContain(side);
    expect(readdirSync(join(project, 'results', folder, 'charts'))).toContain('win-rates.png');
  });

  test('the library imports, with its types under strict', async () => {
    const compilerOptions = { strict: true, module: 'nodenext', target: 'es2023', types: [], outDir: 'built' };
    writeFileSync(join(project, 'user.ts'), LIBRARY_USER);
    writeFileSync(join(project, 'user.json'), JSON.stringify({ compilerOptions, files: ['user.ts'] }));
    expect(await typeErrorsIn(join(project, 'user.json'))).toBe('');
    writeFileSync(join(project, 'show.js'), "console.log((await import('./built/user.js')).answers.join());");
    expect(await run(project, process.execPath, 'show.js')).toBe('50,6,0,5\n');
  });

  if (packageOf !== tarball) return;

  test("the tutorial's files and commands work, and show what it says", { timeout: INSTALL_MS }, async () => {
    const blocks = lexer(readFileSync(join(ROOT, 'docs', 'tutorial.md'), 'utf8')).filter(({ type }) => type === 'code');
    for (const { lang = '', text } of blocks) {
      const [language, file] = lang.split(' ');
      if (file !== undefined) writeFileSync(join(project, file), text);
      if (language !== 'sh') continue;
      for (const line of text.split('\n')) {
        const isPricing = line.endsWith('price.yaml');
        if (isPricing) setCost(join(project, 'army.xlsx'), 'Tank', 60);
        await evenkeel(...line.replace('npx evenkeel ', '').split(' '), ...(isPricing ? ['--games', '1000'] : []));
      }
    }
    const rows = (folder, file) => readCsv(join(project, 'results', folder, file));
    const prices = Object.fromEntries(rows('price', 'prices.csv').map((row) => [row.unit, row]));
    expect(prices.Tank).toMatchObject({ cost: '60', status: 'priced' });
    expect(Number(prices.Tank.ci_low)).toBeGreaterThan(60);
    expect(rows('price', 'price-table.csv').map(({ name }) => name)).toContain('Matriarch');
    expect(Number(rows('tricks', 'win-rates.csv')[0].ci_high)).toBeLessThan(0.5);
    expect(rows('lead', 'comparison.csv')[0].verdict).toBe('higher');
    expect(Number(rows('lead', 'win-rates.csv')[2].ci_low)).toBeGreaterThan(0.6);
    await evenkeel('init', 'code');
    cpSync(join(project, 'tricks.ts'), join(project, 'code', 'tricks.ts'));
    expect(await typeErrorsIn(join(project, 'code', 'tsconfig.json'))).toBe('');
  });
});
