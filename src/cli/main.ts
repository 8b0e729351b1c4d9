#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { InputError } from '../input/problems.ts';
import { QueueError } from '../play/queue/queue-error.ts';
import { version } from '../version.ts';
import { complain, EXIT } from './terminal.ts';

/** Each command's code is loaded only when it is the one asked for, which keeps start-up quick. */
function lazily<Arguments extends unknown[]>(
  load: () => Promise<{ default: (...args: Arguments) => Promise<number> }>,
) {
  return async (...args: Arguments) => {
    process.exitCode = await (await load()).default(...args);
  };
}

const collect = (value: string, values: string[] = []) => [...values, value];

const program = new Command('evenkeel')
  .description('Plays thousands of games, and tells you how well balanced they are.')
  .version(version)
  .showSuggestionAfterError()
  .configureOutput({ outputError: (text) => complain(text.trimEnd()) })
  .exitOverride();

program
  .command('run')
  .description('play an experiment, or a game with its defaults')
  .argument('<experiment>', 'an experiment file, a built-in game, or a game file')
  .option('--games <n>', 'games for each variant')
  .option('--seed <seed>', 'a number or text; the same seed gives the same games')
  .option('--set <path=value>', 'set a parameter (repeatable)', collect)
  .option('--agents <a,b>', 'one agent for all sides, or one for each')
  .option('--workers <n>', 'threads to play on (default: one for each core)')
  .option('--queue <url>', 'play on the workers that listen at this Redis, such as redis://host:6379')
  .option('--out <folder>', 'where to write (default: results/<name>)')
  .option('--games-csv', 'also write a row for each game')
  .option('--no-report', 'skip the charts and the report')
  .option('--json', 'print the results as JSON')
  .option('--quiet', 'print no progress and no tables')
  .action(lazily(() => import('./run.ts')));

program
  .command('games')
  .description("list the games, or show one's parameters, agents and assumptions")
  .argument('[game]', 'a built-in game, or a game file')
  .option('--tables <folder>', "write the game's tables there as CSV, to edit and load again")
  .action(lazily(() => import('./games.ts')));

program
  .command('check')
  .description('test a game for the mistakes that silently spoil results')
  .argument('<game>', 'a game file, a built-in game, or an experiment file to take the parameters from')
  .option('--games <n>', 'games to play (default: 300, or fewer if they are long)')
  .option('--seed <seed>', 'a number or text; the same seed gives the same games')
  .option('--set <path=value>', 'set a parameter (repeatable)', collect)
  .option('--timeout <seconds>', 'how long one step may take', '10')
  .action(lazily(() => import('./check.ts')));

program
  .command('replay')
  .description('show one game of a run, step by step')
  .argument('<results>', 'a results folder')
  .requiredOption('--game <n>', "the game's number, from 0")
  .option('--variant <name>', 'its variant (default: the first)')
  .option('--html <file>', 'write it as a page to watch, with the board')
  .action(lazily(() => import('./replay.ts')));

program
  .command('report')
  .description('make the charts and the report again, without playing')
  .argument('<results>', 'a results folder')
  .action(lazily(() => import('./report.ts')));

program
  .command('init')
  .description('write a working game and experiments to start from')
  .argument('<folder>', 'where to write; no file is ever replaced')
  .option('--template <name>', 'the kind of game; wargame needs no code', 'skirmish')
  .action(lazily(() => import('./init.ts')));

program
  .command('worker')
  .description('play games for runs on other machines')
  .requiredOption('--queue <url>', 'the Redis that the runs use, such as redis://host:6379')
  .option('--workers <n>', 'threads to play on (default: one for each core)')
  .action(lazily(() => import('./worker.ts')));

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (error instanceof InputError) {
    complain(error.message);
    return EXIT.badInput;
  }
  const { syscall, message, stack } = error as NodeJS.ErrnoException;
  if (error instanceof QueueError) complain(message);
  else if (syscall === undefined) complain(stack ?? String(error));
  else complain(`The disk failed: ${message}. Finished work is kept: mend that, and the same command will go on.`);
  return EXIT.fault;
}

// A reader such as `head` may leave before we have finished.
process.stdout.on('error', () => {});
process.stderr.on('error', () => {});

await program.parseAsync().catch((error) => {
  process.exitCode = exitCodeOf(error);
});
