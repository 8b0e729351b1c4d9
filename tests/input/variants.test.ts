import { beforeEach, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { Problems } from '../../src/input/problems.ts';
import { readMeasure } from '../../src/input/read-measure.ts';
import { VariantReader } from '../../src/input/read-variant.ts';
import { measureSchema, numberSchema, parseWritten } from '../../src/input/schema-parts.ts';
import { UserFiles } from '../../src/input/user-files.ts';
import { patched } from '../../src/input/variants.ts';
import { pathName, Written } from '../../src/input/written.ts';
import { parseTree } from '../../src/input/yaml-tree.ts';
import { experimentJsonSchema } from '../../src/run/schema.ts';
import { gameWith, inEmptyFolder, skirmish, write } from './folder.ts';

inEmptyFolder();
beforeEach(() => write({ 'game.ts': skirmish, 'tiny.ts': gameWith() }));

async function open(lines) {
  const problems = new Problems();
  const source = { problems, folder: process.cwd(), place: pathName };
  const root = new Written(source, parseTree(`game: game.ts\n${lines}`, source));
  const own = { game: root.at('game'), params: [root.at('params')], agents: [root.at('agents')] };
  const reader = new VariantReader(new UserFiles(process.cwd()), own);
  const base = await reader.base();
  const other = root.at('other');
  const changes = { game: other.at('game'), params: [other.at('params')], agents: [other.at('agents')] };
  const derive = async () => {
    const patch = await reader.patch(base, 'other', changes);
    return patch && patched(base, 'other', patch);
  };
  return { root, base, derive, problems, reported: () => problems.toError().message };
}

test('a map is read in written order', async () => {
  const { root } = await open('other: { 300: a, 200: b, 1.50: c }');
  expect(
    root
      .at('other')
      .members()
      .map(({ key }) => key),
  ).toEqual(['300', '200', '1.50']);
});

describe('a derived variant', () => {
  test.each([
    ['agents: shy\nother: { params: { players: 3 } }', ['shy', 'shy', 'shy']],
    ['agents: { blue: shy }\nother: { params: { players: 3 } }', ['bold', 'shy', 'bold']],
    ['agents: shy\nother: { agents: { red: random } }', ['random', 'shy']],
    ['params: { players: 3 }\nagents: { green: shy }\nother: { params: { players: 2 } }', ['bold', 'bold']],
    ['params: { players: 3 }\nagents: [shy, random, shy]\nother: { params: { players: 2 } }', ['shy', 'random']],
    ['agents: { blue: shy }\nother: { game: tiny.ts }', ['mcts', 'mcts']],
  ])('seats its agents afresh: %#', async (lines, expected) => {
    const { derive } = await open(lines);
    expect((await derive()).variant.agents.map(({ use }) => use)).toEqual(expected);
  });

  test("lays its parameters over the base's", async () => {
    const { derive } = await open('params: { gold: 9, odds: 1 }\nother: { params: { gold: 5, fog: on } }');
    expect((await derive()).variant).toMatchObject({ name: 'other', game: './game.ts' });
    const { variant, values } = await derive();
    expect([variant.params, variant.patch]).toEqual([
      { gold: 9, odds: 1 },
      { gold: 5, fog: true },
    ]);
    expect(values).toMatchObject({ gold: 5, odds: 1, fog: true });
  });

  test('on another game is named in its problems', async () => {
    const { derive, reported } = await open('params: { gold: 9 }\nother: { game: tiny.ts }');
    expect(await derive()).toBeUndefined();
    expect(reported()).toMatch(/^params.gold: In "other": Unknown parameter "gold"/);
  });

  test('warns of agents left without a seat', async () => {
    const { derive, problems } = await open('agents: { red: shy }\nother: { game: tiny.ts }');
    await derive();
    expect(problems.warnings).toEqual([expect.stringMatching(/^agents.red: Some variants have no side "red"/)]);
  });

  test('can be tried without its problems being reported', async () => {
    const { derive, problems } = await open('other: { params: { gold: 0 } }');
    expect(await problems.apart(derive)).toMatchObject({
      result: undefined,
      problems: [{ place: 'other.params.gold' }],
    });
    expect(problems.count).toBe(0);
  });
});

describe('a measure', () => {
  async function read(measure) {
    const { root, base, derive, reported } = await open(`m: ${measure}\nother: { params: { players: 3 } }`);
    return readMeasure(root.at('m'), [base, await derive()]) ?? reported();
  }

  test.each([
    ['', { score: 'red' }],
    ['{ side: Red, minus: blue }', { side: 'red', minus: 'blue' }],
    ['{ ending: time }', { ending: 'time' }],
    ['{ metric: damage, side: blue, subject: 88 }', { metric: 'damage', side: 'blue', subject: '88' }],
    ['{ metric: length }', { metric: 'length' }],
    ['{ score: blu }', 'm.score: Unknown side "blu". Did you mean "blue"?'],
    ['{ side: green }', 'm.side: The variant "base" has no side "green".'],
    ['{ metric: damge }', 'm.metric: Unknown metric "damge". Did you mean "damage"?'],
    ['{ scor: red }', 'm.scor: Unknown key "scor". Did you mean "score"?'],
    ['{ score: red, side: red }', 'm.side: A measure cannot have both score and side.'],
    ['{ side: red, minus: red }', 'm.minus: minus must name another side.'],
    ['{ subject: axe }', 'm: A measure needs score, side, ending or metric.'],
    ['red', 'm: m must be a map such as { side: red }, not "red".'],
  ])('%s', async (measure, expected) => {
    expect(await read(measure)).toEqual(expected);
  });
});

describe('a schema', () => {
  const range = z.strictObject({ from: numberSchema({ kind: 'number' }), to: numberSchema({ kind: 'number' }) });
  const schema = z.strictObject({
    values: z.union([z.array(z.number()).min(1), range]),
    measure: measureSchema.optional(),
  });

  test.each([
    ['{ values: { from: 5%, to: 1 }, measure: 3 }', { values: { from: 0.05, to: 1 }, measure: 3 }],
    ['{ values: { from: 0, to: 1, form: 2 } }', 's.values.form: Unknown key "form". Did you mean "from"?'],
    ['{ values: { from: 0 } }', 's.values.to: s.values.to is missing. It must be a number.'],
    ['{ values: 3 }', 's.values: s.values must be a list or a map, not 3.'],
    ['{ values: [] }', 's.values: s.values must be a list of at least 1, not a list.'],
  ])('reads %s', async (text, expected) => {
    const { root, reported } = await open(`s: ${text}`);
    expect(parseWritten(root.at('s'), schema) ?? reported()).toEqual(expected);
  });

  test('of an experiment describes every key', async () => {
    const { properties, required } = await experimentJsonSchema();
    expect(Object.keys(properties).filter((key) => !properties[key].description)).toEqual([]);
    expect(required).toEqual(['game']);
  });
});
