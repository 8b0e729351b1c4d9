import type { AnyGame } from '../engine/game.ts';
import { usersLine } from '../play/failure.ts';
import type { TaskContext } from '../run/events.ts';
import { loadExperiment } from '../run/load-experiment.ts';
import { checkWithValues } from '../testing/check-game.ts';
import { type Fault, fixFor } from '../testing/faults.ts';
import { setTraps } from '../testing/guards.ts';
import { complain, EXIT, print, printable, wholeNumber } from './terminal.ts';

interface Flags {
  games?: string;
  seed?: string;
  set?: string[];
  timeout: string;
}

const counted = (count: number, noun: string) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export default async function check(source: string, flags: Flags, task: TaskContext): Promise<number> {
  const timeout = wholeNumber('--timeout', flags.timeout, 1);
  task.hangsAfter(timeout);
  const { loaded, loadingFaults } = await loadWatched(source, flags);
  // The check times each step itself.
  task.hangsAfter(Infinity);
  const { base, seed, maxSteps, games: wanted } = loaded.experiment;
  const game = loaded.games.get(base.game) as AnyGame;
  const games = flags.games === undefined ? undefined : wanted;
  const result = checkWithValues(game, loaded.base.values, { games, seed, maxSteps, timeout });

  for (const warning of [...loaded.warnings, ...result.warnings]) complain(`Warning: ${warning}`);
  const faults = [...loadingFaults, ...result.faults.map(faultText)];
  const verdict = faults.length === 0 ? 'no faults' : counted(faults.length, 'fault');
  const summary = `${game.name}: ${verdict} found in ${counted(result.games, 'game')} (${counted(result.steps, 'action')}).`;
  print(printable([...faults, summary].join('\n\n')));
  return faults.length === 0 ? EXIT.done : EXIT.unmet;
}

/** A deck that is shuffled at the top of a file is the same in all games of a check, but differs on every worker. */
async function loadWatched(source: string, flags: Flags) {
  const loadingFaults: string[] = [];
  const removeTraps = setTraps(({ kind, name, trace }) => {
    const line = usersLine(trace.stack ?? '', process.cwd());
    if (kind !== 'chance' || line === undefined || loadingFaults.length > 0) return;
    loadingFaults.push(paragraph('Before any game', `The file uses ${name} as it loads.`, line, fixFor(kind)));
  });
  try {
    return { loaded: await loadExperiment(source, flags), loadingFaults };
  } finally {
    removeTraps();
  }
}

function faultText({ game, step, agent, message, stack = '', mend }: Fault): string {
  return paragraph(`Game ${game}, step ${step}, played by ${agent}`, message, usersLine(stack, process.cwd()), mend);
}

function paragraph(when: string, message: string, line: string | undefined, fix: string): string {
  return [`${when}:`, message, ...(line === undefined ? [] : [`at ${line}`]), `Fix: ${fix}`].join('\n  ');
}
