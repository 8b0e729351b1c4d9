import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import { parse as parseCsv } from 'csv-parse/sync';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { launchBrowser } from '../support/browser.ts';
import { until } from '../support/waiting.ts';
import { coinGame, installPacked, openWorkbench, scratchFolder } from '../support/workbench.ts';

const scratch = scratchFolder();
const faults = [];
let [main, browser, context, page, bench] = [];

beforeAll(async () => {
  main = installPacked(scratch);
  browser = await launchBrowser();
  context = await browser.newContext({ viewport: { width: 1280, height: 900 } });
  context.setDefaultTimeout(150_000);
  context.on('weberror', (thrown) => faults.push(thrown.error().message));
  context.on('request', (request) => request.url().includes(bench.origin) || faults.push(request.url()));
});
afterAll(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true });
  expect(faults).toEqual([]);
});

async function openTab() {
  await page?.close();
  page = await context.newPage();
  await page.goto(bench.link);
}

function inFolder(name, files) {
  beforeAll(async () => {
    bench = await openWorkbench(main, join(scratch, name), files);
    await openTab();
  });
  afterAll(() => bench.close());
}

const see = (text) => page.locator('main').getByText(text).first().waitFor();
const follow = (name) => page.getByRole('link', { name, exact: true }).last().click();
const press = (name) => page.getByRole('button', { name, exact: true }).click();
const cell = (row, column) => page.locator('tbody tr', { hasText: row }).locator('td').nth(column);
const type = async (row, column, text) => {
  await cell(row, column).click();
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
};
const downloaded = async (click) => {
  const [download] = await Promise.all([page.waitForEvent('download'), click()]);
  return readFileSync(await download.path(), 'utf8');
};

/** No serious finding of axe-core, and nothing wider than the window. */
async function expectUsable() {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ iframes: false, resultTypes: ['violations'] }));
  const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await page.locator('main').evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
}

describe('from an empty folder to a priced army and a report', () => {
  inFolder('empty');
  const SHEET = [
    'Unit;Pts;W;Models;Stat;Defence;Range;Attacks;Pierce;Damage',
    'Guard;100;1;6;4+;4+;36;1;0;1',
    'Giant;100;6;3;2+;3+;36;3;1;2',
    '<b>Scout</b>;100;1;3;4+;5+;36;1;0;1',
    '',
  ].join('\r\n');
  const costs = () =>
    Object.fromEntries(
      parseCsv(bench.read('army.csv'), { delimiter: ';', from: 2 }).map(([name, cost]) => [name, Number(cost)]),
    );

  test('a dropped sheet is matched to the rules', async () => {
    await see('Drop your spreadsheet');
    await expectUsable();
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'army.csv', mimeType: 'text/csv', buffer: Buffer.from(SHEET) });
    await page.getByLabel('Quality in units').selectOption('Stat');
    await expectUsable();
    await press('Make the game');
    await see('These odds are exact');
    expect(parse(bench.read('army.yaml'))).toMatchObject({
      extends: 'quality',
      units: { columns: { quality: 'Stat' } },
    });
    expect(await cell('Scout', 0).textContent()).toBe('<b>Scout</b>');
    await expectUsable();
  });

  test('a cell is saved in its dialect, the odds follow, and undo brings both back', async () => {
    // Six shots, which hit on 4+ or 2+, against a defence of 4+.
    const damage = (mean) => page.getByRole('button', { name: `Guard ${mean}` }).waitFor();
    await damage('1.50');
    await type('Guard', 4, '2+');
    await damage('2.50');
    expect(bench.read('army.csv')).toBe(SHEET.replace('6;4+', '6;2+'));
    await page.keyboard.press('Control+z');
    await damage('1.50');
    expect(bench.read('army.csv')).toBe(SHEET);
  });

  test('a bad cell is marked with its cause, and a paste mends it', async () => {
    await type('Giant', 1, 'lots');
    expect(await page.locator('td.faulty').getAttribute('title')).toContain('not "lots"');
    await cell('Guard', 1).click();
    await page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', '100\t1\r\n100\t6\r\n');
      document.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
    });
    await until(() => bench.read('army.csv') === SHEET);
    await page.locator('td.faulty').waitFor({ state: 'detached' });
  });

  test("another program's save shows, and an edit begun before it is refused", async () => {
    await cell('Guard', 2).dblclick();
    await page.keyboard.type('5');
    const theirs = SHEET.replace('Guard;100;1', 'Guard;100;2').replace('Scout</b>;100;1;3', 'Scout</b>;100;1;4');
    bench.write('~army.tmp', theirs);
    renameSync(join(scratch, 'empty/~army.tmp'), join(scratch, 'empty/army.csv'));
    await cell('Scout', 3).getByText('4').waitFor();
    await page.keyboard.press('Enter');
    await see('Another program changed the W of Guard to "2"');
    expect(bench.read('army.csv')).toBe(theirs);
    await press('Close');
  });

  test('rules are edited as fields and as text, with completion and faults in place', async () => {
    await follow('Rules');
    await page.getByLabel('Rounds', { exact: true }).fill('2');
    await page.keyboard.press('Enter');
    await until(() => parse(bench.read('army.yaml')).scenario?.rounds === 2);
    await follow('Text');
    await page.locator('.cm-content').getByText('rounds').click();
    await page.keyboard.press('End');
    await page.keyboard.type('\nobjec');
    await page.getByRole('option', { name: 'objectives' }).click();
    await page.keyboard.type('"');
    await page.keyboard.type('x');
    await page
      .locator('.cm-line', { has: page.locator('.cm-lintRange-error') })
      .getByText('objectives')
      .waitFor();
    await expectUsable();
    await page.keyboard.press('End');
    for (const _ of '"x"') await page.keyboard.press('Backspace');
    await page.keyboard.type('1 # mine');
    await until(() => bench.read('army.yaml').includes('objectives: 1 # mine'));
    await page.getByRole('alert').waitFor({ state: 'detached' });
  });

  test('an army is picked, with a running total', async () => {
    await follow('Armies');
    const red = page.getByRole('region', { name: 'The army of Red' });
    await red.getByLabel('Add a unit').selectOption('Guard');
    await red.getByLabel('One more Giant').click();
    await red.getByText('500 points').waitFor();
    await until(() => JSON.stringify(parse(bench.read('army.yaml')).forces?.red ?? '').match(/Giant/g)?.length === 2);
    await expectUsable();
  });

  test('a question is checked, saved and answered, and its prices are applied', async () => {
    await follow('Ask a question');
    await page.getByText('What should each unit cost?').click();
    await page.getByLabel('Budget').fill('-1');
    await press('Save and run');
    await see('must be more than 0');
    await expectUsable();
    await page.getByLabel('Budget').fill('500');
    await page.getByLabel('Anchor').selectOption('Guard');
    await page.getByLabel('Games', { exact: true }).fill('1000');
    await press('Save and run');
    await press('Apply to the game');
    await see('Changed since');
    expect(parse(bench.read('what-should-each-unit-cost.yaml'))).toMatchObject({
      game: './army.yaml',
      price: { budget: 500 },
    });
    expect(costs().Guard).toBe(100);
    expect(costs().Giant).toBeGreaterThan(150);
    await page.frameLocator('iframe').getByRole('heading', { name: 'What should each unit cost?' }).waitFor();
    await expectUsable();
  }, 600_000);

  test("tables, charts and the publisher's report are exported", async () => {
    await follow('Export');
    expect(await downloaded(() => follow('prices.csv'))).toMatch(/^\uFEFF?unit,/);
    expect(await downloaded(() => page.getByRole('link', { name: '.svg' }).first().click())).toContain('<svg');
    const report = await downloaded(() => press("Publisher's report"));
    expect(report).toContain('What should each unit cost?');
    expect(report).not.toContain('<b>Scout');
  });
});

describe('a working folder, in the dark at tablet width', () => {
  const SECRET = 'resample(state, side, { dice }) { state.secrets[1 - side] = dice.roll(6); },';
  // It holds up its games while the file "hold" is there, so that a run is under way for as long as a test needs.
  const HELD =
    "finish() { if (existsSync('hold')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20); },";
  const rows = Array.from({ length: 2000 }, (_, at) => `Unit ${at},${at},4+,Gun`);
  inFolder('working', {
    'coin.ts': coinGame(SECRET + HELD, "import { existsSync } from 'node:fs';"),
    'fair.yaml': 'title: <i>Fair?</i> # mine\ngame: ./coin.ts\ngames: 20000\n',
    'tune.yaml': 'title: Tuned\ngame: ./coin.ts\ngames: 20000\ntune: { param: need }\n',
    'hangs.ts': coinGame('finish() { for (;;); },'),
    'hangs.yaml': 'title: Hangs\ngame: ./hangs.ts\ngameTimeout: 1\n',
    'large.yaml':
      'rulebook: Large\nunits: large.csv\nweapons: { Gun: { range: 9 } }\nattack: { steps: { hit: { need: attacker.skill } } }\n',
    'large.csv': ['Name,Cost,Skill,Weapons', ...rows].join('\n'),
    hold: '',
  });
  const open = (title) => page.locator('main').getByText(title).first().click();
  const overview = async () => {
    await press('Menu');
    await follow('Overview');
  };

  test('a run is watched, outlives its tab, keeps another waiting, stops and resumes', async () => {
    await open('<i>Fair?</i>');
    await press('Run');
    await page.locator('.rates').getByText('north').waitFor();
    await openTab();
    await page.setViewportSize({ width: 768, height: 1024 });
    await press('Switch between light and dark');
    await see('Running');
    await expectUsable();
    await open('Tuned');
    await press('Run');
    await see('Waiting for another run');
    await press('Stop');
    await overview();
    await open('<i>Fair?</i>');
    await see(/about .* left/);
    await expectUsable();
    await press('Stop');
    await see('The run stopped early');
    rmSync(join(scratch, 'working/hold'));
    await press('Resume');
    await see('Up to date');
    // North needs 5 on a d20.
    const [north] = parseCsv(bench.read('results/fair/win-rates.csv'), { columns: true, bom: true });
    expect([Number(north.games), Number(north.wins) / 20_000]).toEqual([20_000, expect.closeTo(0.8, 1)]);
  });

  test('a tuned value is applied, marks the other answer, and is compared with the run before', async () => {
    await overview();
    await open('Tuned');
    await press('Run');
    await press('Apply to the game');
    await until(() => bench.read('fair.yaml').includes('need: 11'));
    expect(bench.read('fair.yaml')).toContain('# mine');
    await overview();
    await page.locator('a.line', { hasText: 'Fair?' }).getByText('Changed since').click();
    await follow('Replays');
    await page.frameLocator('iframe').getByRole('heading', { name: 'coin, game 0' }).waitFor();
    await press('Run again');
    await follow('Earlier runs');
    await page.getByRole('region', { name: 'The comparison' }).getByText('need: 5 → 11').waitFor();
    await expectUsable();
  });

  test('a parameter shows its range, meaning and origin, and a seat shows no secret', async () => {
    await page.locator('main').getByRole('link', { name: 'coin' }).click();
    await see('What north must roll. From 1 to 20.');
    await see('invented');
    await expectUsable();
    await follow('Play');
    await open('Play as north');
    await see(/^\d, \?$/);
    await expectUsable();
    await press('give up');
    await see('You lost to south');
  });

  test('a game that hangs ends its run, and the server goes on', async () => {
    await overview();
    await open(/^Hangs$/);
    await press('Run');
    await page.getByRole('alert').getByText('hung').waitFor();
    expect((await bench.ask('folder')).status).toBe(200);
  });

  test('a table of 2,000 rows draws only those in view, and sorts and filters', async () => {
    await overview();
    await open('Large');
    await cell('Unit 0', 1).click();
    await page.keyboard.press('Control+ArrowDown');
    await cell('Unit 1999', 0).waitFor();
    expect(await page.locator('tbody tr').count()).toBeLessThan(60);
    await page.getByLabel('Filter the rows').fill('unit 199');
    await press('Cost');
    await page.getByRole('button', { name: /^Cost/ }).click();
    await until(async () => (await page.locator('tbody td').first().textContent()) === 'Unit 1999');
    await see('12 rows');
    await expectUsable();
  });
});
