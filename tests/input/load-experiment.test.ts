import { resolve } from 'node:path';
import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { InputError } from '../../src/input/problems.ts';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { gameWith, inEmptyFolder, refusal, skirmish, write } from './folder.ts';

inEmptyFolder();
beforeEach(() => write({ 'game.ts': skirmish }));

async function loadText(content, flags?) {
  write({ 'e.yaml': content });
  return (await loadExperiment('e.yaml', flags)).experiment;
}
const load = (lines, flags?) => loadText(`game: ./game.ts\n${lines}`, flags);
const uses = ({ base }) => base.agents.map(({ use }) => use);

describe('sources', () => {
  test('a game alone takes every default', async () => {
    expect((await loadExperiment('game.ts')).experiment).toEqual({
      name: 'skirmish',
      seed: '1',
      games: 1000,
      maxSteps: 100_000,
      gameTimeout: 60,
      base: { name: 'base', game: './game.ts', params: {}, agents: [{ use: 'bold' }, { use: 'bold' }] },
    });
    expect([...(await loadExperiment('arcade')).games.keys()]).toEqual(['arcade']);
  });

  test('YAML, JSON and an object agree', async () => {
    const input = { game: 'game.ts', title: 'T', seed: 7, games: 20, params: { army: { scout: 2 } }, agents: 'shy' };
    write({ 'skirmish.yml': stringify(input), 'skirmish.json': JSON.stringify(input, null, '\t') });
    const loaded = await loadExperiment(input);
    expect(loaded.experiment).toMatchObject({ seed: '7', games: 20, base: { params: { army: ['scout', 'scout'] } } });
    expect((await loadExperiment('skirmish.yml')).experiment).toEqual(loaded.experiment);
    expect((await loadExperiment('skirmish.json')).experiment).toEqual(loaded.experiment);
  });

  test("a file's paths start from its folder, and a flag's from the current one", async () => {
    write({ 'sub/e.yaml': 'game: ..\\game.ts', 'bot.ts': 'export default () => 0;' });
    const { experiment, folder } = await loadExperiment(resolve('sub/e.yaml'), { agents: './bot.ts,random' });
    expect([folder, experiment.base.game, uses(experiment)]).toEqual([
      resolve('sub'),
      '../game.ts',
      ['../bot.ts', 'random'],
    ]);
  });

  test.each([
    ['../../a/b', 'a-b'],
    ['..', 'experiment'],
    ['NUL', '_NUL'],
    ['Échecs: 2', 'Échecs- 2'],
  ])('the game %s is given the folder %s', async (name, folder) => {
    write({ 'named.ts': gameWith().replace('tiny', name) });
    expect((await loadExperiment('named.ts')).experiment.name).toBe(folder);
  });

  test.each([
    ['arcad', 'Unknown game "arcad". Did you mean "arcade"?'],
    ['game', 'Unknown game "game". Did you mean "game.ts"?'],
    ['gaem.ts', 'There is no file gaem.ts. The nearest is game.ts.'],
    ['.', '. is a folder, not a file.'],
    [
      { game: 'game.ts', params: { gold: -1 } },
      'experiment.params.gold: gold must be a whole number of at least 0, not -1.',
    ],
  ])('%j is refused', async (source, message) => {
    expect(await refusal(loadExperiment(source))).toEqual([message]);
  });
});

describe('agents', () => {
  test.each([
    ['mcts:50', ['mcts:50', 'mcts:50']],
    ['[random, shy]', ['random', 'shy']],
    ['{ Blue: greedy }', ['bold', 'greedy']],
    ['', ['bold', 'bold']],
  ])('agents: %s', async (agents, expected) => {
    expect(uses(await load(`agents: ${agents}`))).toEqual(expected);
  });

  test('may be forbidden kinds of action', async () => {
    const { base } = await load('agents: { red: { use: shy, forbid: [go, stop] }, blue: { forbid: go } }');
    expect(base.agents).toEqual([
      { use: 'shy', forbid: ['go', 'stop'] },
      { use: 'bold', forbid: ['go'] },
    ]);
    expect(uses(await load('agents: { use: shy, forbid: [go] }'))).toEqual(['shy', 'shy']);
  });
});

describe('flags', () => {
  test('win over the file', async () => {
    const set = ['players=3', 'army={ scout: 1 }', 'army.tank=1', 'map.code=007', 'fog=true', 'units.tank.note=#1 a=b'];
    const flags = { games: '1_500', seed: '0042', set, agents: 'shy, random,greedy' };
    const experiment = await load('games: 5\nseed: 1\nparams: { players: 2, gold: 9 }\nagents: [bold, bold]', flags);
    expect([experiment.games, experiment.seed, uses(experiment)]).toEqual([1500, '0042', ['shy', 'random', 'greedy']]);
    expect(experiment.base.params).toEqual({
      players: 3,
      gold: 9,
      fog: true,
      army: ['scout', 'tank'],
      'map.code': '007',
      'units.tank.note': '#1 a=b',
    });
  });

  test('are named in their errors', async () => {
    expect(await refusal(load('', { games: 'many', seed: '', set: ['gold', 'glod=1'], agents: 'shi' }))).toEqual([
      '--set gold: Write it as path=value.',
      '--games: games must be a whole number from 1 to 1000000000, not "many".',
      '--seed: seed must be a number or text, not "".',
      '--set glod=1: Unknown parameter "glod". Did you mean "gold"?',
      '--agents: Unknown agent "shi". Did you mean "shy"?',
    ]);
  });
});

describe('problems', () => {
  test('come all at once, from the top down', async () => {
    const lines =
      'agents: gredy\ngmaes: 5\nparams:\n  army: [tank, scuot]\n  units:\n    tank: { cots: 1 }\nmaxSteps: 0';
    expect(await refusal(load(lines))).toEqual([
      'e.yaml:2:1: Unknown agent "gredy". Did you mean "greedy"?',
      'e.yaml:3:1: Unknown key "gmaes". Did you mean "games"?',
      'e.yaml:5:16: Unknown unit "scuot". Did you mean "scout"?',
      'e.yaml:7:13: Unknown column of units: "cots". Did you mean "cost"?',
      'e.yaml:8:1: maxSteps must be a whole number from 1 to 1000000000, not 0.',
    ]);
  });

  test('a faulty parameter does not hide a misspelt side', async () => {
    write({ 'game.ts': gameWith() });
    expect((await refusal(load('params: { n: 1 }\nagents: { c: random }')))[1]).toMatch(
      /^e.yaml:3:11: Unknown side "c"/,
    );
  });

  test.each([
    ['agents: { blu: shy }', '2:11: Unknown side "blu". Did you mean "blue"?'],
    ['agents: [shy]', '2:1: Give one agent for each side (red, blue)'],
    ['agents:\n  mcts: 500', '3:3: Write mcts:500, with no space.'],
    ['agents: { use: shy, forbd: go }', '2:21: Unknown key "forbd". Did you mean "forbid"?'],
    ['agents: ./bot.ts', '2:1: There is no file bot.ts.'],
    ['params:\n  fog: true\n  gold: 1', '4:3: There must be gold for every player.'],
    ['params: [gold]', '2:1: params must be a map of parameters, not a list.'],
    ['params: { gold: 100% }', '2:11: gold must be a whole number of at least 0, not "100%".'],
    ['params: { percent: 50% }', '2:11: percent must be a number from 0 to 100, not "50%".'],
    ['games: 10.000', '2:1: games must be a whole number from 1 to 1000000000, not "10.000".'],
    ['games: 1\ngames: 2', '3:1: "games" is given twice.'],
    ['seed: [1]', '2:1: seed must be text or a number, not a list.'],
    ['title: Who wins: red?', '2:8: Check the indentation here, and put quotes'],
    ['params:\n\tgold: 1', '3:1: Indent with spaces'],
    ['---\ngames: 1', '2:1: A file holds one experiment'],
    ['// a note', '2:1: Remove this line'],
    ['params: *none', '2:1: No anchor &none'],
    ['params: &self { map: *self }', 'nested more than 32 deep'],
    [`params: ${'['.repeat(5000)}${']'.repeat(5000)}`, 'nested more than 32 deep'],
    [`a: &a 1\nb: [${'*a,'.repeat(201)}]`, 'more than 200 aliases'],
    [
      `k0: &k0 1\n${[1, 2, 3, 4, 5, 6, 7].map((n) => `k${n}: &k${n} [${`*k${n - 1},`.repeat(9)}]`).join('\n')}`,
      '100000 values',
    ],
    [`#${'x'.repeat(2 ** 20)}`, 'e.yaml is over the limit of 1 MB.'],
  ])('refusal %#', async (lines, message) => {
    expect(await refusal(load(lines))).toEqual([expect.stringContaining(message)]);
  });

  test.each([
    ['', 'e.yaml:1:1: The experiment must be a map of keys'],
    ['games: 3', 'e.yaml:1:1: game is missing.'],
    ['\ngame: arcde', 'e.yaml:2:1: Unknown game "arcde". Did you mean "arcade"?'],
    ['game: constructor', 'e.yaml:1:1: Unknown game "constructor".'],
  ])('a file of %j', async (content, message) => {
    expect(await refusal(loadText(content))).toEqual([expect.stringContaining(message)]);
  });
});

describe('spellings', () => {
  const text = 'title: Café “€5”\ngame: ./game.ts\nparams:\n  gold: 7\n';
  test.each([
    ['a byte-order mark', `\uFEFF${text}`],
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['CR', text.replaceAll('\n', '\r')],
    ['no-break spaces', text.replace('  gold: ', '\u00a0\u00a0gold:\u00a0')],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['unmarked UTF-16', Buffer.from(text, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(text.replace('“€5”', '\x93\x805\x94'), 'latin1')],
  ])('a file saved with %s', async (_, content) => {
    expect(await loadText(content)).toMatchObject({ title: 'Café “€5”', base: { params: { gold: 7 } } });
  });

  test('numbers and switches are read where they are wanted', async () => {
    const params = '{ gold: 1e3, odds: 7%, fog: Yes, range: 1.50, units.tank: { Cost: 1_200 }, army.scout: 01 }';
    const { games, base } = await load(`games: 10_000\nparams: ${params}`);
    expect(games).toBe(10_000);
    expect(base.params).toEqual({
      gold: 1000,
      odds: 0.07,
      fog: true,
      range: 1.5,
      'units.tank.cost': 1200,
      army: ['tank', 'scout'],
    });
  });

  test.each(['10_000', '50%', '007', '1.50', '1e3', 'True', '12345678901234567890123'])(
    '%s stays text',
    async (word) => {
      const { seed, base } = await load(`seed: ${word}\nparams: { map: { code: ${word} }, units.tank.note: ${word} }`);
      expect([seed, ...Object.values(base.params)]).toEqual([word, word, word]);
    },
  );

  test('a title is one line, or none', async () => {
    expect((await load('title: |\n  Who\n  wins?')).title).toBe('Who wins?');
    expect((await load('title:')).title).toBeUndefined();
  });

  test('anchors and merges are followed', async () => {
    const { base } = await load('params:\n  units:\n    tank: &t { cost: 1, note: x }\n    scout: { cost: 2, <<: *t }');
    expect(base.params).toMatchObject({ 'units.scout.cost': 2, 'units.scout.note': 'x' });
  });
});

describe('any input gives a result or a clean refusal', () => {
  const settles = (promise) =>
    promise.then(
      (result) => {
        expect(JSON.parse(JSON.stringify(result))).toEqual(result);
      },
      (error) => {
        if (!(error instanceof InputError)) throw error;
        expect(error.message).toMatch(/^(e\.yaml:\d+:\d+|--\w+|experiment)/);
      },
    );
  const words = `game games seed title params agents use forbid red blue players gold odds map code units tank cost army
    units.tank army.tank units.constructor.cost range shy mcts:5 ./game.ts 50% __proto__ constructor toString << . ..`;
  const word = fc.constantFrom(...words.split(/\s+/), '');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      word,
      fc.jsonValue({ maxDepth: 0 }).filter((item) => !Object.is(item, -0)),
      fc.nat(5),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(word, tie('value'), { maxKeys: 3 }),
    ),
  }));
  const options = { seed: 1, numRuns: 300 };

  test('of any shape', async () => {
    const keys = fc.record({ params: value, agents: value, seed: value, games: value }, { requiredKeys: [] });
    const property = fc.asyncProperty(keys, (input) =>
      settles(loadText(JSON.stringify({ game: 'game.ts', ...input }))),
    );
    await fc.assert(property, options);
  });

  test('with any bytes spliced in', async () => {
    const clean = Buffer.from('game: arcade\nparams: &p\n  green: { tank: 2 }\nagents:\n  - random\n  - "greedy"\n');
    const marks = fc.constantFrom(...'[]{}:,&*!|>%@`"\'#?-\n\t ').map((mark) => mark.charCodeAt(0));
    const bytes = fc.array(fc.oneof(marks, marks, fc.nat(255)), { maxLength: 5 });
    const property = fc.asyncProperty(fc.nat(clean.length), fc.nat(4), bytes, (at, cut, added) =>
      settles(loadText(Buffer.concat([clean.subarray(0, at), Buffer.from(added), clean.subarray(at + cut)]))),
    );
    await fc.assert(property, options);
  });

  test('in any flag', async () => {
    const setting = fc.tuple(
      word,
      fc.oneof(
        fc.string(),
        value.map((item) => JSON.stringify(item)),
      ),
    );
    const set = fc.array(
      setting.map((parts) => parts.join('=')),
      { maxLength: 2 },
    );
    const flags = fc.record({ games: fc.string(), seed: fc.string(), agents: fc.string(), set }, { requiredKeys: [] });
    await fc.assert(
      fc.asyncProperty(flags, (given) => settles(load('', given))),
      options,
    );
  });
});
