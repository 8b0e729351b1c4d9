import { existsSync } from 'node:fs';
import { basename, join, parse, resolve } from 'node:path';
import { addChance, type Distribution, meanOf, TooLargeError } from '../dice/distribution.ts';
import { FormulaError, formula } from '../dice/index.ts';
import { KeyedDice } from '../engine/dice.ts';
import { isGamePath } from '../input/load-game.ts';
import { InputError } from '../input/problems.ts';
import { shippedFile, shippedNames } from '../input/rulebook/shipped.ts';
import { formatChance, formatNumber } from '../report/numbers.ts';
import { commandLine } from '../report/text.ts';
import type { TaskContext } from '../run/events.ts';
import type { ExperimentInput } from '../run/schema.ts';
import { EXIT, print, terminal } from './terminal.ts';
import { textTable } from './text-table.ts';

interface Flags {
  distance?: string;
  cover?: boolean;
  melee?: boolean;
  moved?: boolean;
  charged?: boolean;
  round?: string;
  set?: string[];
  out?: string;
  report: boolean;
  json?: boolean;
  quiet?: boolean;
}

type Question = ExperimentInput['odds'];

const TRIALS = 20_000;
const BAR_LENGTH = 24;
const MOST_ROWS = 120;

export default async function odds(
  source: string,
  attacker: string | undefined,
  target: string | undefined,
  flags: Flags,
  task: TaskContext,
): Promise<number> {
  const file = shippedFile(source) ?? (isGamePath(source) ? source : undefined);
  if (file === undefined) return oneRoll([source, attacker, target].filter(Boolean).join(' '), flags);

  const { distance, cover, melee, moved, charged, round, set = [], report } = flags;
  const question = { attackers: attacker, targets: target, distance, cover, melee, moved, charged, round };
  const given = Object.entries({ distance, cover, melee, moved, charged, round }).flatMap(([name, value]) =>
    value === undefined ? [] : value === true ? `--${name}` : [`--${name}`, String(value)],
  );
  const shown = resolve(source) === source ? basename(source) : source;
  const names = [attacker, target].filter((name) => name !== undefined);
  const command = commandLine('odds', shown, ...names, ...given, ...set.flatMap((setting) => ['--set', setting]));
  const out = flags.out ?? join('results', `${parse(file).name}-odds`);
  const [{ playExperiment }, { showResults }] = await Promise.all([import('../run/tasks.ts'), import('./run.ts')]);
  const request = { source: { game: file, odds: question as Question }, flags: { set }, out, report, command };
  const finished = await playExperiment(request, {
    ...task,
    emit: (event) => event.type !== 'progress' && task.emit(event),
  }).catch((error) => {
    // The user wrote no experiment, so its keys are no place to point to.
    if (error instanceof InputError)
      error.message = error.message.replace(/^experiment[\w.[\]]*: (odds\.(?=\w+ must))?/gm, (_, flag) =>
        flag ? '--' : '',
      );
    throw error;
  });
  return showResults(finished, flags, task);
}

function oneRoll(text: string, { json }: Flags): number {
  const { distribution, isSampled } = distributionOf(text);
  const chances = [...distribution].filter(([value]) => !Number.isNaN(value)).sort(([a], [b]) => a - b);
  if (chances.length === 0) throw new InputError(`${text} has no value.`);
  let above = 0;
  const rows = chances
    .reverse()
    .map(([value, share]) => {
      above += share;
      return { value, share, at_least: Math.min(1, above) };
    })
    .reverse();
  const mean = meanOf(distribution);
  if (json) {
    print(JSON.stringify({ formula: text, mean, sampled: isSampled, distribution: rows }));
    return EXIT.done;
  }
  const variance = rows.reduce((sum, { value, share }) => sum + share * (value - mean) ** 2, 0);
  const doubt = `That is from ${formatNumber(TRIALS)} rolls, since it is too large to sum exactly, and is good to ±${formatNumber(1.96 * Math.sqrt(variance / TRIALS))}.`;
  print(`${text} gives ${Number(mean.toFixed(4))} on average.${isSampled ? ` ${doubt}` : ''}`);
  const none = distribution.get(Number.NaN);
  if (none !== undefined) print(`It has no value ${formatChance(none)} of the time, which the average leaves out.`);
  const likely =
    rows.length <= MOST_ROWS / 3
      ? rows
      : rows.filter((row) => row.at_least >= 5e-4 && row.at_least - row.share <= 1 - 5e-4);
  const stride = Math.ceil(likely.length / MOST_ROWS);
  const listed = likely.filter((_, index) => index % stride === 0);
  const most = Math.max(...listed.map(({ share }) => share));
  const lines = textTable(
    listed,
    [
      { head: 'Result', cell: ({ value }) => formatNumber(value) },
      { head: 'Exactly', cell: ({ share }) => formatChance(share) },
      { head: 'At least', cell: ({ at_least }) => formatChance(at_least) },
      {
        head: '',
        cell: ({ share }) => '█'.repeat(Math.round((BAR_LENGTH * share) / most)),
        name: true,
        optional: true,
      },
    ],
    terminal().width,
    (line) => line,
  );
  print(['', ...lines, ...(listed.length < rows.length ? ['', '--json gives every result.'] : [])].join('\n'));
  return EXIT.done;
}

function distributionOf(text: string): { distribution: Distribution; isSampled: boolean } {
  try {
    const roll = formula(text);
    try {
      return { distribution: roll.distribution, isSampled: false };
    } catch (error) {
      if (!(error instanceof TooLargeError)) throw error;
    }
    const [distribution, dice] = [new Map<number, number>(), new KeyedDice([1, 2, 3, 4])];
    for (let trial = 0; trial < TRIALS; trial++) addChance(distribution, roll.roll(dice), 1 / TRIALS);
    return { distribution, isSampled: true };
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    if (/\d/.test(text)) throw new InputError(error.message);
    const meant = existsSync(`${text}.yaml`)
      ? `Did you mean "${text}.yaml"?`
      : `Shipped rulebooks: ${shippedNames().join(', ')}.`;
    throw new InputError(`"${text}" is neither a rulebook's file nor a roll such as 2d6+1. ${meant}`);
  }
}
