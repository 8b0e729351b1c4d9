import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gamesCsv, tableFiles } from '../../src/report/csv.ts';
import { madeUpResults } from './made-up-results.ts';

const empty = madeUpResults({ games: 0 });
const fileOf = (tables, path) => tableFiles({ ...empty, ...tables }).find((file) => file.path === path).content;
const ending = (row) => parse(fileOf({ endings: [row] }, 'endings.csv'), { columns: true })[0];

test('every table has its header even with no rows', () => {
  expect(Object.fromEntries(tableFiles(empty).map((file) => [file.path, file.content]))).toMatchObject({
    'win-rates.csv': 'variant,side,agent,games,wins,losses,draws,capped,errors,win_rate,ci_low,ci_high\n',
    'endings.csv': 'variant,reason,games,share\n',
    'metrics.csv': 'variant,metric,side,subject,per,n,mean,ci_low,ci_high,sd,min,p05,p25,median,p75,p95,max\n',
    'distributions.csv': 'variant,metric,side,subject,per,value,value_to,count,share,at_least\n',
    'actions.csv': 'variant,side,kind,offered,taken\n',
  });
});

test('swept parameters follow the fixed columns, with dots in their names and false written out', () => {
  const [row] = madeUpResults({ games: 2 }).winRates;
  const winRates = [{ ...row, 'param.units.tank.cost': -1.5, 'param.fog': false }];
  const [header, cells] = parse(fileOf({ winRates }, 'win-rates.csv'));
  expect(header.slice(-3)).toEqual(['ci_high', 'param.units.tank.cost', 'param.fog']);
  expect(cells.slice(-2)).toEqual(['-1.5', 'false']);
});

test.each([
  [0.1 + 0.2, '0.3'],
  [1 / 3, '0.333333333333'],
  [123456789012345, '123456789012345'],
  [-0, '0'],
  [null, ''],
  [Number.NaN, ''],
])('the number %s is written as "%s"', (share, cell) => {
  expect(ending({ share }).share).toBe(cell);
});

test('any number reads back to eleven digits', () => {
  const numbers = fc.double({ noNaN: true, min: -1e300, max: 1e300 });
  const closeEnough = (share) => Math.abs(Number(ending({ share }).share) - share) <= 1e-11 * Math.abs(share);
  fc.assert(fc.property(numbers, closeEnough), { seed: 1 });
});

test.each(['=1+1', '+1 armour', '-1+A1', '@SUM(A1)', ' =1', '\t1', '\r=1', '＝1'])(
  '%j cannot run as a formula',
  (name) => {
    expect(ending({ variant: name }).variant).toBe(`'${name}`);
  },
);

test.each(['-1', '+2.5', '-10%', 'Zoë, "the Bold"', 'a\nb', 'a\rb', 'a=b'])('%j reads back as it was', (name) => {
  expect(ending({ variant: name }).variant).toBe(name);
});

test('games.csv comes a chunk at a time, under one header', async () => {
  const row = { variant: 'base', game: 0, result: 'win', winners: 'a+b', reason: '', length: 7, 'metric.a.b': -2 };
  async function* chunks() {
    yield [row];
    yield [{ ...row, game: 1, result: 'error', winners: '', 'metric.a.b': null }];
  }
  const text = [];
  for await (const part of gamesCsv(['a.b'], chunks())) text.push(part);
  expect(text).toEqual([
    'variant,game,result,winners,reason,length,metric.a.b\n',
    'base,0,win,a+b,,7,-2\n',
    'base,1,error,,,7,\n',
  ]);
});
