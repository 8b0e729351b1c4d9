import { readdirSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { experimentJsonSchema } from '../../src/run/schema.ts';
import { studies } from '../../src/studies/index.ts';

const schema = await experimentJsonSchema();
const validate = new Ajv({ allowUnionTypes: true }).compile(schema);
const faultsIn = (text) => (validate(parse(text)) ? [] : validate.errors);

const folder = new URL('../../experiments/', import.meta.url);
const shipped = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.yaml'));

test.each(shipped)('accepts experiments/%s', (name) => {
  expect(faultsIn(readFileSync(new URL(name, folder), 'utf8'))).toEqual([]);
});

test.each([
  'games: 10_000',
  'seed: first try',
  'expect: [{ side: green, between: [45%, 0.55] }]',
  '$schema: ./experiment.schema.json',
  'params: { units: units.csv, green: { tank: 2 } }',
  'agents: { green: { use: "mcts:500", forbid: [slice] } }',
])('accepts %s', (line) => {
  expect(faultsIn(`game: arcade\n${line}`)).toEqual([]);
});

test.each([
  'gmaes: 5',
  'expect: [{ side: green }]',
  'games: 0',
  'games: 1.5',
  'games: many',
  'games: 50%',
  'params: [a]',
  'agents: [{ uses: x }]',
])('refuses %s', (line) => {
  expect(faultsIn(`game: arcade\n${line}`)).not.toEqual([]);
});

test('needs a game', () => {
  expect(faultsIn('games: 5')).toMatchObject([{ params: { missingProperty: 'game' } }]);
});

test('offers every study', () => {
  expect(Object.keys(schema.properties)).toEqual(expect.arrayContaining(['game', ...Object.keys(studies)]));
});

test('is what the package exports', () => {
  const built = new URL(import.meta.resolve('evenkeel/experiment.schema.json'));
  expect(JSON.parse(readFileSync(built, 'utf8'))).toEqual(schema);
});
