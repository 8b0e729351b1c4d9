import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchBrowser, openOffline, PHONE } from '../support/browser.ts';
import { evenkeel, fixture } from '../support/command.ts';

const A4_TEXT = { width: 665, height: 1000 };

const root = mkdtempSync(join(tmpdir(), 'evenkeel-replay-'));
let browser;

beforeAll(async () => {
  browser = await launchBrowser();
});

afterAll(async () => {
  await browser?.close();
  rmSync(root, { recursive: true, force: true });
});

/** Runs a few games, and writes the first as a page. */
async function record(name, source) {
  const [out, file] = [join(root, name), join(root, `${name}.html`)];
  await evenkeel('run', source, '--games', 2, '--workers', 1, '--no-report', '--out', out);
  return { out, file, ...(await evenkeel('replay', out, '--game', 0, '--html', file)) };
}

/** An experiment with a copy of the game beside it. */
function brokenRope(fault) {
  const file = join(root, `${fault}.yaml`);
  cpSync(fixture('rope'), join(root, 'rope.ts'));
  writeFileSync(file, `game: ./rope.ts\ngames: 50\ngameTimeout: 2\nparams: { fault: ${fault} }\n`);
  return file;
}

const stepOf = async (page) => Number(await page.locator('output').first().textContent());

/** Of up to 100 steps, those at which a marked or hurt piece is out of the frame or cannot be read. */
const hardToSee = (page) =>
  page.evaluate(() => {
    const slider = document.querySelector('input');
    const found = [];
    for (let step = 0; step <= Number(slider.max); step += Math.ceil(slider.max / 100)) {
      slider.value = String(step);
      slider.dispatchEvent(new Event('input'));
      const frame = document.querySelector('.frame').getBoundingClientRect();
      const marks = [...document.querySelectorAll('.piece > :is(.acting, .target):not([data-off])')];
      const hasTarget = marks.some((mark) => mark.matches('.target'));
      const hurt = hasTarget ? [] : document.querySelectorAll('.blows .hurt:not([data-off]) circle');
      for (const mark of [...marks, ...hurt]) {
        const { x, y, width, height } = mark.getBoundingClientRect();
        const [across, down] = [x + width / 2, y + height / 2];
        if (across < frame.left || across > frame.right || down < frame.top || down > frame.bottom)
          found.push(`${step}: outside`);
        const text = mark.parentElement.querySelector(':scope > g:not([data-off]) > text');
        const size = text && text.getAttribute('font-size') * text.getScreenCTM().a;
        if (text && size < 10) found.push(`${step}: ${size} px`);
      }
    }
    return found;
  });
const ON_PHONE = { viewport: PHONE, reducedMotion: 'reduce' };
const pageWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth);
const shownPieces = (page) => page.locator('.piece .label:not([data-off])');

describe.each(['arcade', 'dust', 'interlopers', 'mayhem', 'quest'])('a replay of %s', (game) => {
  let made;

  beforeAll(async () => {
    made = await record(game, game);
  });

  test('opens offline, tells the game that the text replay tells, and names a piece that is pointed at', async () => {
    expect(made).toMatchObject({ code: 0, stderr: '' });
    const { page, faults } = await openOffline(browser, made.file);
    const { stdout } = await evenkeel('replay', made.out, '--game', 0);
    const told = [...stdout.matchAll(/^ {0,5}[\d.]+ {2}(.*)$/gm)].map(([, line]) =>
      line.replace(/ \[(piece|target): .*\]$/, ''),
    );
    const logged = await page.locator('[data-step]').allInnerTexts();
    expect(logged.map((entry) => entry.split('\n')[0].replace(' (no choice)', ''))).toEqual(told);

    await page
      .locator('[data-step]')
      .nth(Math.floor(told.length / 2))
      .click();
    const piece = shownPieces(page).last();
    await piece.hover({ force: true });
    expect(await page.getByRole('tooltip').textContent()).toBe(await piece.getAttribute('aria-label'));
    expect(faults).toEqual([]);
    await page.close();
  });

  test('fits a phone and the paper, and with scripts off shows the last board', async () => {
    const labelsOf = (page) => shownPieces(page).evaluateAll((all) => all.map((piece) => piece.ariaLabel));
    const { page: live } = await openOffline(browser, made.file, ON_PHONE);
    expect(await hardToSee(live)).toEqual([]);
    await live.keyboard.press('End');
    expect(await pageWidth(live)).toBe(PHONE.width);
    const { page: still } = await openOffline(browser, made.file, { viewport: A4_TEXT, javaScriptEnabled: false });
    expect(await labelsOf(still)).toEqual(await labelsOf(live));
    expect(await still.getByRole('button').count()).toBe(0);
    await still.emulateMedia({ media: 'print' });
    expect(await pageWidth(still)).toBe(A4_TEXT.width);
    expect((await still.locator('svg.board').boundingBox()).width).toBeLessThanOrEqual(A4_TEXT.width);
    await Promise.all([live.close(), still.close()]);
  });
});

describe('a replay of a game full of markup', () => {
  let made;

  beforeAll(async () => {
    made = await record('rope', fixture('rope'));
  });

  test('keeps it all as text, and holds no path of this machine', async () => {
    const { page, faults } = await openOffline(browser, made.file);
    expect(await page.locator('b, img').count()).toBe(0);
    expect(await page.locator('.legend').innerText()).toContain('</svg><b>Mud');
    expect(await shownPieces(page).getAttribute('aria-label')).toBe('Zoë, "the Bold" · </title><b>');
    for (const path of [root, process.cwd()]) expect(readFileSync(made.file, 'utf8')).not.toContain(path);
    expect(faults).toEqual([]);
    await page.close();
  });

  test('steps, scrubs and plays, by keyboard and by mouse, and the piece stands where the log says', async () => {
    const { page } = await openOffline(browser, made.file, { reducedMotion: 'reduce' });
    const last = (await page.locator('[data-step]').count()) - 1;
    const press = async (key) => {
      await page.keyboard.press(key);
      return stepOf(page);
    };
    expect([await press('ArrowLeft'), await press('ArrowRight'), await press('End'), await press('Home')]).toEqual([
      0,
      1,
      last,
      0,
    ]);

    const middleOf = async (locator) => {
      const { x, width } = await locator.boundingBox();
      return x + width / 2;
    };
    for (let step = 0; step < 5; step++) {
      const knot = Number(/pulls from (\S+)/.exec(await page.locator(`[data-step="${step + 1}"]`).innerText())[1]);
      const column = page.locator('.numbering text').nth(5 + knot);
      expect(Math.abs((await middleOf(shownPieces(page))) - (await middleOf(column)))).toBeLessThan(2);
      expect(await page.locator('.status').innerText()).toBe(`<b>${step} pulls`);
      await page.getByRole('button', { name: 'Step on' }).click();
    }

    await page.getByRole('slider').click();
    expect(Math.abs((await stepOf(page)) - last / 2)).toBeLessThanOrEqual(1);
    await page.getByRole('combobox').selectOption('15');
    await page.getByRole('button', { name: 'Play' }).click();
    await page.locator(`[data-step="${last}"][aria-current]`).waitFor();
    expect(await page.getByRole('button', { name: 'Play' }).getAttribute('aria-pressed')).toBe('false');
    await page.close();
  });

  test('replaces an earlier replay, and no other file', async () => {
    const replayTo = (file) => evenkeel('replay', made.out, '--game', 1, '--html', file);
    const [earlier, notes] = [join(root, 'earlier.html'), join(root, 'notes.html')];
    cpSync(made.file, earlier);
    writeFileSync(notes, 'Mine');
    expect((await replayTo(earlier)).code).toBe(0);
    expect(readFileSync(earlier, 'utf8')).toContain('rope, game 1');
    for (const file of [notes, root, join(notes, 'replay.html')]) {
      expect(await replayTo(file)).toMatchObject({ code: 2, stderr: expect.stringContaining(file) });
    }
    expect(readFileSync(notes, 'utf8')).toBe('Mine');
  });
});

describe('a replay with narrated events', () => {
  let made;

  beforeAll(async () => {
    made = await record('ambush', fixture('ambush'));
  });

  const markedWith = (page, mark) =>
    page.locator(`.piece:has(> ${mark}:not([data-off])) .label:not([data-off])`).getAttribute('aria-label');
  const isPlaying = (page) => page.getByRole('button', { name: 'Play' }).getAttribute('aria-pressed');

  test('marks each event’s piece and target, on the board as it then stood, and in view on a phone', async () => {
    const { page, faults } = await openOffline(browser, made.file, ON_PHONE);
    for (const [step, wolf, health] of [
      ['1.1', 1, 5],
      ['1.2', 2, 4],
      ['3.1', 1, 1],
    ]) {
      await page.locator(`[data-step="${step}"]`).click();
      expect(await markedWith(page, '.acting')).toBe(`Wolf ${wolf} (wolves)`);
      expect(await markedWith(page, '.target')).toBe(`Ann (hero) · health ${health} of 6`);
    }
    expect(await hardToSee(page)).toEqual([]);
    expect(await page.locator('.ending').innerText()).toContain('Ann has no wounds left.');
    expect(await page.locator('ol').innerText()).not.toContain('Rounds begun');
    await page.getByRole('button', { name: 'Bookkeeping' }).click();
    expect(await page.locator('ol').innerText()).toContain('Rounds begun: 1');
    expect(faults).toEqual([]);
    await page.close();
  });

  test('keeps a tooltip true while the game plays under a still pointer', async () => {
    const { page } = await openOffline(browser, made.file);
    await page.getByRole('button', { name: 'Whole board' }).click();
    await shownPieces(page).first().hover({ force: true });
    expect(await page.getByRole('tooltip').textContent()).toContain('health 6 of 6');
    await page.evaluate(() => ['on', 'on'].map((does) => document.querySelector(`[data-does=${does}]`).click()));
    expect(await page.getByRole('tooltip').textContent()).toContain('health 5 of 6');
    await page.close();
  });

  test.each(['[data-does=first]', 'select', '[data-switch=all-lines]'])(
    'obeys the keys with the focus on %s',
    async (control) => {
      const { page } = await openOffline(browser, made.file);
      await page.clock.install();
      await page.clock.pauseAt(Date.now() + 60_000);
      await page.locator(control).focus();
      for (const key of ['ArrowRight', 'ArrowRight', 'ArrowLeft', 'Space']) await page.keyboard.press(key);
      expect([await stepOf(page), await isPlaying(page)]).toEqual([1.1, 'true']);
      await page.keyboard.press('Space');
      expect([await isPlaying(page), await page.locator('select').inputValue()]).toEqual(['false', '2']);
      await page.close();
    },
  );

  test('has the slider and the board agree after Back', async () => {
    const { page } = await openOffline(browser, made.file);
    await page.getByRole('slider').click();
    await page.goto('about:blank');
    await page.goBack();
    const shown = await page.locator('[data-step]').evaluateAll((all) => all.findIndex((entry) => entry.ariaCurrent));
    expect(await page.getByRole('slider').inputValue()).toBe(String(shown));
    await page.close();
  });

  test('is whole when the narration hangs', async () => {
    const file = join(root, 'hoarse.yaml');
    cpSync(fixture('ambush'), join(root, 'ambush.ts'));
    writeFileSync(file, 'game: ./ambush.ts\ngameTimeout: 2\nparams: { fault: narration hangs }\n');
    const hoarse = await record('hoarse', file);
    expect(hoarse).toMatchObject({ code: 0, stderr: expect.stringContaining('narration hung for 2 s') });
    expect(readFileSync(hoarse.file, 'utf8')).toContain('health 0 of 6');
  });
});

test('a game with no scene gets the log alone', async () => {
  const { page, faults } = await openOffline(browser, (await record('pig', fixture('pig'))).file);
  await page.keyboard.press('ArrowRight');
  expect(await page.locator('svg.board').count()).toBe(0);
  expect(await page.locator('[aria-current]').innerText()).toMatch(/^first: roll.*\nRolled a d6: \d/);
  expect(faults).toEqual([]);
  await page.close();
});

test('a game that hangs is shown as far as it got', async () => {
  const { code, stdout, file } = await record('hung', brokenRope('apply hangs'));
  expect(code).toBe(3);
  expect(stdout).toContain('After 3 steps, the game hung for 2 s.');
  expect(readFileSync(file, 'utf8')).toContain('3 pulls');
});

test.each([
  ['scene hangs', 'scene hung for 2 s'],
  ['scene exits', 'scene died'],
  ['evaluate hangs', 'evaluate hung for 2 s'],
])('when %s, the run keeps its results and its report', async (fault, said) => {
  const out = join(root, fault);
  expect((await evenkeel('run', brokenRope(fault), '--workers', 1, '--out', out)).code).toBe(0);
  const report = readFileSync(join(out, 'report.html'), 'utf8');
  expect(report).toContain(said);
  expect(report).toContain('pulls from 0');
});

test('the report’s replays and lead are rebuilt without the game, and each replay steps by itself', async () => {
  const out = join(root, 'rebuilt');
  await evenkeel('run', brokenRope('none'), '--games', 200, '--workers', 1, '--out', out);
  const file = join(out, 'report.html');
  const first = readFileSync(file, 'utf8');
  for (const gone of [file, join(root, 'rope.ts')]) rmSync(gone);
  expect((await evenkeel('report', out)).code).toBe(0);
  expect(readFileSync(file, 'utf8')).toBe(first);

  const { page, faults } = await openOffline(browser, file);
  expect(await page.locator('#lead svg.chart:visible').count()).toBe(2);
  await page.locator('#watch summary').nth(1).click();
  await page.keyboard.press('ArrowRight');
  expect((await page.locator('output').allTextContents()).slice(0, 2)).toEqual(['0', '1']);
  expect(faults).toEqual([]);
  await page.close();
});
