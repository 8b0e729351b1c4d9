import { spawnSync } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { builtInGames } from '../../src/games/built-in.ts';
import { gameFaults } from '../../src/input/game-faults.ts';
import { loadGame, loadScript } from '../../src/input/load-game.ts';
import { staleRules } from '../../src/input/rules-stamp.ts';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { gameWith, inEmptyFolder, refusal, write } from './folder.ts';

inEmptyFolder();
const load = (ref) => loadGame(ref, process.cwd());

describe("a user's game", () => {
  test.each(['ts', 'js', 'mjs'])('loads from a .%s file, and afresh once an import is edited', async (ending) => {
    const imports = `import { word } from './lib/word.${ending}'; import data from './data.json';`;
    write({
      [`game.${ending}`]: gameWith('description: word + data.n', imports),
      [`lib/word.${ending}`]: "export const word = 'one';",
      'data.json': '\uFEFF{ "n": 1 }',
    });
    expect((await load(`./game.${ending}`)).description).toBe('one1');
    write({ [`lib/word.${ending}`]: "export const word = 'two';" });
    expect((await load(`./game.${ending}`)).description).toBe('two1');
    write({ 'data.json': '{ "n": 2 }' });
    expect((await load(`./game.${ending}`)).description).toBe('two2');
  });

  test('imports every entry point, Node itself and an installed package, and may await', async () => {
    const imports = `import { arcade } from 'evenkeel/games'; import * as boards from 'evenkeel/boards';
      import { scriptedDice } from 'evenkeel/testing'; import path from 'node:path'; import { EOL } from 'os';
      import twice from 'twice'; const late = await Promise.resolve(twice(2));`;
    const facts =
      "[arcade.name, Object.keys(boards).length > 0, typeof scriptedDice, path.extname('a.b'), typeof EOL, late]";
    write({
      'game.ts': gameWith(`description: ${facts}.join()`, imports),
      'node_modules/twice/index.js': 'module.exports = (n) => 2 * n;',
    });
    expect((await load('./game.ts')).description).toBe('arcade,true,function,.b,string,4');
  });

  test('may be CommonJS, or import in a circle', async () => {
    write({
      'old.js':
        "const { int } = require('evenkeel'); module.exports = { ...require('./a.ts').default, params: { n: int(3) } };",
      'a.ts': gameWith(
        'description: viaB()',
        "import { viaB } from './b.ts'; export function inA() { return 'round'; }",
      ),
      'b.ts': "import { inA } from './a.js'; export const viaB = () => inA();",
    });
    expect(await load('./old.js')).toMatchObject({ description: 'round', params: { n: { default: 3 } } });
    expect((await load('./a.ts')).description).toBe('round');
  });

  test('may import types, and ask a whole module for what it may lack', async () => {
    const imports = "import { Hit, HIT } from './hit.ts'; import * as _all from './hit.ts'; const hit: Hit = HIT;";
    write({
      'game.ts': gameWith('description: [hit, typeof _all.MISS].join()', imports),
      'hit.ts': 'export type Hit = number; export const HIT = 4;',
    });
    expect((await load('./game.ts')).description).toBe('4,undefined');
  });

  test('has its own files in the stamp under whatever name they are imported, and no package', async () => {
    write({
      'package.json': JSON.stringify({ imports: { '#hit': './hit.js', '#far': 'far' } }),
      'tsconfig.json': JSON.stringify({ compilerOptions: { paths: { '@lib/*': ['./lib/*'] } } }),
      'game.ts': gameWith(
        'description: a + b + c',
        "import a from '#hit'; import b from '@lib/b'; import c from '#far';",
      ),
      'hit.js': "import { int } from 'evenkeel'; export default int(1).kind;",
      'lib/b.ts': "export default ' b';",
      'node_modules/far/index.js': "module.exports = ' c';",
    });
    expect((await load('./game.ts')).description).toBe('int b c');
    expect(Object.keys((await loadExperiment('game.ts')).rules.files)).toEqual(['./game.ts', './hit.js', './lib/b.ts']);
  });

  test('keeps its file and line in stack traces', async () => {
    write({ 'game.ts': `interface Gone {\n  n: number;\n}\n${gameWith("finish() { throw new Error('no'); }")}` });
    const game = await load('./game.ts');
    expect(() => game.finish()).toThrow(expect.objectContaining({ stack: expect.stringContaining('game.ts:7:') }));
  });

  test.each([
    ['\nconst a = (;', /^game.ts:2:12: Cannot compile: Unexpected token/],
    ["\nimport './rulse.ts';", /^game.ts:2:8: Cannot import ".\/rulse.ts".* The nearest is rules.ts/],
    ["import 'left-out';", /^game.ts:1:8: Cannot import "left-out". No such package/],
    ["import 'evenkeel/board';", /^game.ts:1:8: .*Did you mean "evenkeel\/boards"/],
    ["import { integer } from 'evenkeel';\ninteger(1);", /^game.ts:1:10: Cannot import "integer" from "evenkeel"/],
    [
      "import { HIT,\n  MISS as M } from './hit.js';\n() => HIT + M;",
      /^game.ts:2:3: Cannot import "MISS" from ".\/hit.js"/,
    ],
    ["import hit from './hit.js';\n() => hit;", /^game.ts:1:8: .*It has no default export/],
    ["import hit, { HITS } from './all.ts';\n() => HITS + hit;", /^game.ts:1:15: .*Did you mean "HIT"/],
    ["export { HITS } from './hit.js';", /^game.ts:1:10: Cannot import "HITS"/],
    ["import { joyn } from 'node:path';\n() => joyn;", /^game.ts:1:10: .*Did you mean "join"/],
    ["import './circle.ts';\nexport const near = 1;", /^circle.ts:1:10: Cannot import "far" from ".\/game.ts"/],
    [gameWith('async finish() {}'), /^game.ts:4:9: finish is async/],
    [gameWith("agents: { slow: async () => 'go' }"), /^game.ts:4:13: agents.slow is async/],
    ["import './rules.ts';", /^rules.ts:3: Error: broken/],
    ["import './units.csv';", /^game.ts:1:8: Cannot import ".\/units.csv". Give a spreadsheet as a table's value/],
    ["import './data.json';", /^data.json:3:1: Expected double-quoted property name/],
    ['throw { code: 1 };', /^game.ts: It threw \{ code: 1 \}/],
    ['export const game = {};', /^game.ts:1:1: The file must export a game/],
    ['', /^game.ts:1:1: The file must export a game/],
    [gameWith().replace('apply() {},', ''), /^game.ts:2:1: The game has no apply function/],
    [gameWith('resampel() {}'), /^game.ts:4:3: .*Did you mean "resample"/],
    [gameWith('metrics: { length: metric() }'), /^game.ts:4:14: The metric "length" is built in/],
    [gameWith('params: { n: int(9, { max: 5 }) }'), /^game.ts:4:13: The default of n must be .* at most 5, not 9/],
    [gameWith('params: { n: 9 }'), /^game.ts:4:13: params.n must be declared/],
    [gameWith().replace("'b'", "'a'"), /^game.ts:2:43: Two sides are called "a"/],
    [gameWith('validate: (params) => params.a.b'), /^game.ts:4: TypeError/],
  ])('is refused with its own file and line: %#', async (source, message) => {
    write({
      'hit.js': 'export const HIT = 4;',
      'all.ts': "export * from './hit.js'; export default 1;",
      'circle.ts': "import { far } from './game.ts'; export const read = () => far;",
    });
    write({ 'game.ts': source, 'data.json': '{\n"a": 1,\n}', 'rules.ts': "\n\nthrow new Error('broken');" });
    expect(await refusal(load('./game.ts'))).toEqual([expect.stringMatching(message)]);
  });
});

test('a game that waits for ever while it loads is refused', { timeout: 30_000 }, () => {
  write({ 'game.ts': 'await new Promise(() => {});' });
  const command = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
  const { status, stderr } = spawnSync(process.execPath, [command, 'games', 'game.ts'], { encoding: 'utf8' });
  expect([status, stderr]).toEqual([2, expect.stringContaining('game.ts: It never finishes loading')]);
});

test.each(Object.keys(builtInGames))("%s passes the checks of a user's game", async (name) => {
  expect(gameFaults(await load(name))).toEqual([]);
});

test("an agent's file exports a function", async () => {
  write({
    'last.ts': 'export default (_: unknown, actions: string[]) => actions.at(-1);',
    'no.ts': 'export default 3;',
  });
  expect((await loadScript('./last.ts', process.cwd()))({}, ['a', 'b'])).toBe('b');
  expect(await refusal(loadScript('./no.ts', process.cwd()))).toEqual([
    expect.stringMatching(/^no.ts:1:1: .*function/),
  ]);
});

describe("the rules' stamp", () => {
  const files = {
    'real/e.yaml': 'game: game.ts\nagents: bot.js',
    'real/game.ts': gameWith('', "import './rule.ts';"),
    'real/rule.ts': '// é\nexport {};\n',
    'real/bot.js': 'export default () => 0;',
  };
  const stamp = async (file = 'real/e.yaml') => (await loadExperiment(file)).rules;

  test('lists games, agents and their imports, whatever link the folder is reached by', async () => {
    write(files);
    symlinkSync('real', 'link', 'junction');
    expect(Object.keys((await stamp()).files)).toEqual(['./bot.js', './game.ts', './rule.ts']);
    expect(await stamp('link/e.yaml')).toEqual(await stamp());
  });

  test('is blind to line ends and byte-order marks', async () => {
    write(files);
    const before = await stamp();
    write({ 'real/rule.ts': '\uFEFF// é\r\nexport {};\r\n' });
    expect(staleRules(before, 'real')).toBeUndefined();
    expect(await stamp()).toEqual(before);
  });

  test('says what differs, without running it', async () => {
    write(files);
    const before = await stamp();
    expect(staleRules({ ...before, hash: 'of another version' }, 'real')).toMatch(/version of evenkeel differs/);
    write({ 'real/rule.ts': 'export const more = 1;' });
    expect((await stamp()).hash).not.toBe(before.hash);
    write({ 'real/rule.ts': 'throw 1;' });
    rmSync('real/bot.js');
    expect(staleRules(before, 'real')).toBe('./bot.js is missing; ./rule.ts has changed');
  });
});
