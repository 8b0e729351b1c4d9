import { readdirSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { experimentJsonSchema } from '../../src/run/schema.ts';
import { inEmptyFolder, write } from './folder.ts';

inEmptyFolder();

const schema = await experimentJsonSchema();
const validate = new Ajv({ allowUnionTypes: true }).compile(schema);
const faultsIn = (text) => (validate(parse(text)) ? [] : validate.errors);

const folder = new URL('../../experiments/', import.meta.url);
const shipped = readdirSync(folder).filter((name) => name.endsWith('.yaml'));

test.each(shipped)('accepts experiments/%s', (name) => {
  expect(faultsIn(readFileSync(new URL(name, folder), 'utf8'))).toEqual([]);
});

// The reader is the judge: an editor must object to just those files that would be refused.
test.each([
  [true, 'games: 10_000'],
  [true, 'games: "500"'],
  [true, 'games: 0x10'],
  [true, 'games:'],
  [true, 'params:'],
  [true, 'agents:\nexpect:\ncrossCheck:\ntitle:'],
  [true, 'precision: "0.02"'],
  [true, 'sensitivity:'],
  [true, 'compare: { variants: { a: , b: { params: } }, margin: , measure: }'],
  [true, 'seed: first try'],
  [true, 'expect: [{ side: green, between: [45%, 0.55] }]'],
  [true, '$schema: ./experiment.schema.json'],
  [true, 'params: { green: { tank: 2 } }'],
  [true, 'agents: { green: { use: "mcts:500", forbid: [slice] } }'],
  [false, 'gmaes: 5'],
  [false, 'expect: [{ side: green }]'],
  [false, 'games: 0'],
  [false, 'games: 1.5'],
  [false, 'games: many'],
  [false, 'games: 50%'],
  [false, 'params: [a]'],
  [false, 'sweep:'],
  [false, 'agents: [{ uses: x }]'],
])('the schema and the reader both say %s of %j', async (isSound, line) => {
  write({ 'a.yaml': `game: arcade\n${line}` });
  const refusal = await loadExperiment('a.yaml').then(() => undefined, String);
  const faults = faultsIn(readFileSync('a.yaml', 'utf8'));
  expect([refusal === undefined, faults.length === 0], refusal).toEqual([isSound, isSound]);
});

test('needs a game', () => {
  expect(faultsIn('games: 5')).toMatchObject([{ params: { missingProperty: 'game' } }]);
});

test('the package exports it', () => {
  const built = JSON.parse(readFileSync(new URL(import.meta.resolve('evenkeel/experiment.schema.json')), 'utf8'));
  const check = new Ajv({ allowUnionTypes: true }).compile(built);
  expect([{ tune: { param: 'a' } }, { tune: { parma: 'a' } }].map((keys) => check({ game: 'a', ...keys }))).toEqual([
    true,
    false,
  ]);
});
