import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { allBlocks } from '../../src/report/content.ts';
import { markdownOf } from '../../src/report/markdown.ts';
import { htmlOf } from '../../src/report/page/report-page.tsx';
import { plain } from '../../src/report/text.ts';
import { inEmptyFolder, write } from '../input/folder.ts';
import { fixture, readCsv } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import { wholeReport } from '../support/studies.ts';
import { EXPERIMENTS, ODD_VARIANTS } from './experiments.ts';

inEmptyFolder();

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'" };
const squeezed = (text) => text.replace(/\s+/g, '');
const tagsIn = (html) => new Set(Array.from(html.matchAll(/<([a-z][a-z0-9]*)/gi), ([, name]) => name));

/** What a reader sees, without the spaces. */
function textOf(html) {
  const bare = html.replace(/<(head|script|svg|nav)\b.*?<\/\1>/gs, '').replace(/<("[^"]*"|[^">])*>/g, '');
  return squeezed(bare.replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => ENTITIES[name]));
}

const sectionOf = (results, id) =>
  allBlocks(wholeReport(results).sections.find((section) => section.id === id)?.blocks ?? []);
const tablesOf = (results, id) => sectionOf(results, id).flatMap((block) => block.table ?? []);
const wordsOf = (results, id) =>
  sectionOf(results, id).flatMap((block) => block.text ?? block.summary ?? block.items ?? []);

test('the sections come in the order of a memo, and the page and the Markdown say the same', async () => {
  const results = await runHere({ game: 'arcade', games: 30 }, { out: 'out' });
  const opening = ['answer', 'warnings', 'win-rates', 'endings', 'length', 'damage', 'metrics', 'actions'];
  const closing = ['assumptions', 'parameters', 'not-measured', 'glossary', 'repeat'];
  const ids = wholeReport(results).sections.map(({ id }) => id);
  expect([ids.slice(0, opening.length), ids.slice(-closing.length)]).toEqual([opening, closing]);

  const page = readFileSync('out/report.html', 'utf8');
  const markdown = marked.parse(readFileSync('out/report.md', 'utf8'));
  expect(page.split('Invented:')[1].split('Interpreted:')[0]).toMatch(/In the table units.*maxDamage.*tank \(\d+\)/);
  const between = (html, from, to) => textOf(html).split(squeezed(from))[1].split(squeezed(to))[0];
  const figureless = page.replace(/<figure.*?<\/figure>/gs, '');
  for (const [from, to] of [
    ['The answer', 'beyond these players'],
    ['Invented:', 'Glossary'],
  ]) {
    expect(between(figureless, from, to).length).toBeGreaterThan(1000);
    expect(between(markdown, from, to)).toBe(between(figureless, from, to));
  }
  const pictures = Array.from(markdown.matchAll(/<img src="charts\/(.*?)"/g), ([, file]) => file);
  expect(pictures.sort()).toEqual(readdirSync('out/charts').filter((file) => file.endsWith('.svg')));
  for (const { wins } of readCsv('out/win-rates.csv')) expect(page).toContain(`<td class="figure">${wins}</td>`);
});

test.each(Object.entries(EXPERIMENTS))('the report of %s has an answer and no gaps', async (_, experiment) => {
  const results = await runHere(experiment);
  const report = wholeReport(results);
  expect(report.sections[0].blocks[0]).toEqual({ kind: 'finding', text: expect.stringMatching(/\w.*\.$/) });
  expect(report.sections.some(({ id }) => id === 'study')).toBe(results.run.study !== undefined);
  expect(markdownOf(report)).not.toMatch(/NaN|undefined|Infinity|\[object|\bnull\b/);
  for (const { table } of allBlocks(report.sections.flatMap(({ blocks }) => blocks))) {
    for (const row of table?.rows ?? []) expect(row).toHaveLength(table.columns.length);
  }
});

describe('figures', () => {
  const rolling = (members) => `import { defineGame, defeat, draw, metric, win } from 'evenkeel';
    export default defineGame({ name: 'roll', setup: () => ({ face: 0 }), actor: () => 0, actions: () => ['roll'],
      metrics: { damage: metric(), unused: metric() },
      apply(state, _action, { dice, emit }) { state.face = dice.roll(6); emit.damage(state.face, 0); },
      agents: { roller: () => 'roll' }, ${members} });`;
  const run = (members, games = 6000) => {
    const game = `./roll-${members.length}.ts`;
    write({ [game]: rolling(members) });
    return runHere({ game, games });
  };

  test('a d6 reaches each number as often as arithmetic says, within the stated doubt', async () => {
    const results = await run("sides: () => ['a', 'b'], outcome: ({ face }) => (face ? win(face % 2) : undefined)");
    const { columns, rows } = tablesOf(results, 'damage').find((table) => table.columns[0].head === 'In one attack');
    expect(columns.slice(1, -1).map(({ head }) => head)).toEqual(['1+', '2+', '3+', '4+', '5+', '6+']);
    expect(rows[0].at(-1)).toBe('2');
    for (const face of [1, 2, 3, 4, 5, 6]) {
      expect(Math.abs(Number.parseFloat(rows[0][face]) - (100 * (7 - face)) / 6)).toBeLessThan(2);
    }
    expect(wordsOf(results, 'metrics')).toEqual(['Never recorded in any game: unused.']);
    expect(wholeReport(results).question).toBe('Is roll balanced?');
  });

  test('a co-operative game is not asked whether it is balanced', async () => {
    const results = await run(
      "sides: () => ['a', 'b'], outcome: ({ face }) => (face > 4 ? win([0, 1], 'out') : face ? defeat('lost') : undefined)",
    );
    expect(wholeReport(results).question).toBe('How often is roll won?');
    expect(wordsOf(results, 'win-rates')[0]).toContain('a and b won or lost together');
    const [{ rows }] = tablesOf(results, 'endings');
    expect(rows.map(([reason, share]) => [reason, Math.round(Number.parseFloat(share) / 33.3)])).toEqual([
      ['lost', 2],
      ['out', 1],
    ]);
  });

  test('damage that belongs to no side is in the tables and the charts', async () => {
    const results = await run(
      `sides: () => ['a'], outcome: ({ face }) => (face ? win(0) : undefined),
      finish(_state, { emit }) { emit.damage(2, undefined, 'trap'); emit.damage(1, 0, 'sword'); }`,
    );
    const [sides, sources] = tablesOf(results, 'damage').map(({ rows }) => rows);
    expect(sides.map(([side, mean]) => [side, Math.floor(Number.parseFloat(mean))])).toEqual([
      ['whole game', 6],
      ['a', 4],
    ]);
    expect(sources.map((row) => row.slice(0, 3))).toEqual([
      ['trap', 'whole game', 'always 2'],
      ['sword', 'a', 'always 1'],
    ]);
    const { chart } = sectionOf(results, 'damage').find((block) => block.chart?.name === 'damage-per-game-by-source');
    expect(chart.spec.data.values.map((dot) => dot.value)).toEqual([2, 1]);
  });

  test('a game that is always drawn is not taken for a co-operative one', async () => {
    const results = await run("sides: () => ['a', 'b', 'c'], outcome: ({ face }) => (face ? draw() : undefined)", 5);
    expect(wholeReport(results).question).toBe('Is roll balanced?');
    expect(wordsOf(results, 'warnings')[0]).toContain('Too few games');
  });
});

test('parameters are set against their defaults: shared ones once, and the rest by variant', async () => {
  const results = await runHere({
    game: 'arcade',
    games: 4,
    params: { 'units.tank.cost': 90 },
    compare: { variants: { one: {}, two: { params: { slices: 2, green: { interceptor: 2 } } } } },
  });
  const [shared, particular] = tablesOf(results, 'parameters').map(({ rows }) => rows.map((row) => row.slice(0, -1)));
  expect(shared).toEqual([['units.tank.cost', '90', '100']]);
  expect(particular).toEqual([
    ['two', 'green', '2 interceptor', '2 tank, 1 interceptor'],
    ['two', 'slices', '2', '1'],
  ]);
});

test('a value that is the default is a change only where the experiment had set another', async () => {
  const results = await runHere({
    game: fixture('pig'),
    games: 4,
    params: { headStart: 5 },
    compare: { variants: { kept: {}, undone: { params: { headStart: 0 } } } },
  });
  const rowsOf = () => tablesOf(results, 'parameters')[0].rows.map((row) => row.slice(0, 4));
  const expected = [
    ['kept', 'headStart', '5', '0'],
    ['undone', 'headStart', '0', '0'],
  ];
  expect(rowsOf()).toEqual(expected);
  const { default: target } = results.run.games[results.run.variants[0].game].params.find(
    ({ path }) => path === 'target',
  );
  results.run.variants[0].patch.target = target;
  expect(rowsOf()).toEqual(expected);
});

test('a question asked in several settings reports the games of each', async () => {
  const results = await runHere(EXPERIMENTS.across);
  const [{ rows }] = tablesOf(results, 'win-rates');
  const counted = results.repeats.flatMap(({ name, winRates }) =>
    winRates.map((row) => [name, row.side, `${row.wins}`]),
  );
  expect(counted).toHaveLength(4);
  expect(rows.map(([variant, side, , wins]) => [variant, side, wins])).toEqual(counted);
  expect(wordsOf(results, 'answer').join(' ')).toContain('400 simulated games');
  expect(tablesOf(results, 'parameters')[0].rows[0].slice(0, 3)).toEqual(['headStart=20', 'headStart', '20']);
});

describe('choosing the variant', () => {
  const choicesOf = (results, id) => sectionOf(results, id).filter(({ kind }) => kind === 'choice');

  test('each option has its own figures, and only the first has files', async () => {
    const variants = { tanks: { params: { green: { tank: 2 } } }, swarm: { params: { green: { interceptor: 2 } } } };
    const results = await runHere({ game: 'arcade', games: 10, compare: { variants } });
    for (const { variant, blocks } of choicesOf(results, 'actions')[0].options) {
      const [kind, , taken] = allBlocks(blocks).find(({ table }) => table).table.rows[0];
      const rows = results.actions.filter((row) => row.variant === variant && row.kind === kind);
      expect(Number(taken.replace(',', ''))).toBe(rows.reduce((sum, row) => sum + row.taken, 0));
    }
    const report = wholeReport(results);
    const charts = allBlocks(report.sections.flatMap(({ blocks }) => blocks)).flatMap(({ chart }) => chart ?? []);
    expect(new Set(charts.map(({ name }) => name)).size).toBe(charts.length);
    expect(charts.filter(({ isPageOnly }) => isPageOnly).length).toBeGreaterThan(0);
    const pictured = Array.from(markdownOf(report).matchAll(/charts\/(.*)\.svg/g), ([, name]) => name);
    expect(pictured).toEqual(charts.filter(({ isPageOnly }) => !isPageOnly).map(({ name }) => name));
  });

  test('of a large sweep, a few can be chosen: the ends, and today’s among them', async () => {
    const sweep = { params: { life: { from: 1, to: 60 } } };
    const results = await runHere({ game: fixture('odd-names'), games: 2, params: { life: 3 }, sweep });
    const { options, note } = choicesOf(results, 'damage').at(-1);
    expect(options.map(({ variant }) => variant)).toEqual(expect.arrayContaining(['life=1', 'life=3', 'life=60']));
    expect(note).toContain('13 of the 60 variants');
  });
});

test('assumptions and parameters are sorted by origin, the least certain first', async () => {
  const results = await runHere({ game: fixture('odd-names'), games: 4 });
  expect(wordsOf(results, 'assumptions').map((text) => text.replace(/:.*\(/, ' ('))).toEqual([
    ...['Invented (2)', '- </li><b>Not bold.'],
    ...['Interpreted (1)'],
    ...['Omitted (1)', 'Two\n\n# lines, ~~whole~~, at www.example.com.'],
    ...['Published (1)', expect.stringContaining('under Parameters')],
  ]);
  const tables = tablesOf(results, 'assumptions').map(({ columns, rows }) => [columns[0].head, rows[0][0]]);
  expect(tables).toEqual([
    ['Parameter', 'life'],
    ['Parameter', 'motto'],
    ['In the table units', 'cost'],
  ]);
  const report = wholeReport(results);
  expect(markdownOf(report)).toContain('see [Assumptions](#assumptions).');
  expect(htmlOf({ ...report, sections: report.sections.slice(0, 1) }, {})).toContain('see <a href="#assumptions">');
});

describe("users' text", () => {
  const MARKDOWN_TAGS = 'h1 h2 h3 h4 p strong ul li table thead tbody tr th td img hr pre code'.split(' ');
  const OWN_LINKS = /<a href="#(assumptions|parameters)">/g;

  test('stays text in every file, names no file, and no file holds an absolute path', async () => {
    await runHere(EXPERIMENTS['odd names'], { out: 'out', gamesCsv: true });
    expect(readdirSync('.')).toEqual(['out']);
    const files = readdirSync('out', { recursive: true }).filter((path) => path !== 'charts');
    for (const path of files) {
      expect(path).toMatch(/^(charts.)?[a-z-]+(\.vl)?\.[a-z]+$|^\.tallies$/);
      const text = readFileSync(`out/${path}`, 'utf8');
      expect(text, path).not.toContain(process.cwd());
      if (/\.(svg|html|md)$/.test(path)) expect(text, path).not.toMatch(/<(b|i|u|img src=x)\b|<script>alert/);
      if (path.endsWith('.csv')) expect(text, path).not.toMatch(/(^|,)"?=/m);
    }
    const markdown = marked.parse(readFileSync('out/report.md', 'utf8'));
    expect(MARKDOWN_TAGS).toEqual(expect.arrayContaining([...tagsIn(markdown.replace(OWN_LINKS, ''))]));
    for (const html of [markdown, readFileSync('out/report.html', 'utf8')]) {
      for (const name of ODD_VARIANTS) expect(textOf(html)).toContain(squeezed(name));
    }
  });

  test('comes through a Markdown parser and the page unchanged, whatever it is', () => {
    const pieces = [...'\\`*_[]()<>|~#$@&!:;=+-. \n\t1a"', '&amp;', 'www.a.b', 'http://a.b', 'a@b.co', '    ', '---'];
    const texts = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 }).map((parts) => parts.join(''));
    const check = (text) => {
      fc.pre(plain(text).trim() !== '');
      const blocks = [
        ...['finding', 'paragraph', 'heading', 'command'].map((kind) => ({ kind, text })),
        { kind: 'list', items: [text, text] },
        { kind: 'table', table: { columns: [{ head: text, name: true }, { head: text }], rows: [[text, text]] } },
      ];
      const report = {
        subject: text,
        question: text,
        sections: [{ id: 'answer', heading: '', blocks }],
        colophon: text,
      };
      const markdown = marked.parse(markdownOf(report));
      expect(MARKDOWN_TAGS).toEqual(expect.arrayContaining([...tagsIn(markdown)]));
      for (const html of [markdown, htmlOf(report, {})]) expect(textOf(html)).toBe(squeezed(text).repeat(13));
    };
    fc.assert(fc.property(texts, check), { seed: 1, numRuns: 400 });
  });
});
