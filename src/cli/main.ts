#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { builtInGames } from '../games/built-in.ts';
import { version } from '../version.ts';
import { perform } from './perform.ts';
import { complain, EXIT } from './terminal.ts';

type Flags = Record<string, string | undefined>;

/**
 * The action of the command in the file of this name, which is loaded only now to keep start-up quick. One that may run
 * a user's code does so in a child process.
 */
function action(name: string, mayRunUsersCode: (first: string | undefined, flags: Flags) => boolean = () => false) {
  return async function (this: Command) {
    const isApart = mayRunUsersCode(this.args[0], this.opts());
    process.exitCode = await perform(name, [...this.processedArgs, this.opts()], isApart);
  };
}

/** An agent's file has a dot in its path, and no built-in agent has. */
const unlessBuiltIn = (game: string | undefined, { agents = '' }: Flags) =>
  game !== undefined && (!Object.hasOwn(builtInGames, game) || agents.includes('.'));

const collect = (value: string, values: string[] = []) => [...values, value];

const program = new Command('evenkeel')
  .description('Plays thousands of games, and tells you how well balanced they are.')
  .version(version)
  .showSuggestionAfterError()
  .configureOutput({ outputError: (text) => complain(text.trimEnd()) })
  .exitOverride();

program
  .command('workbench')
  .description('do all of this in your browser')
  .argument('[folder]', 'the folder of your games (default: this one)')
  .option('--port <n>', 'the port to listen on; 0 takes any free one')
  .option('--workers <n>', 'threads to play on (default: one for each core)')
  .option('--no-open', 'print the link, but open no browser')
  .action(action('workbench'));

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
  .action(action('run', unlessBuiltIn));

program
  .command('odds')
  .description("show the exact odds of a rulebook's attacks, or of one roll")
  .argument('<rulebook>', "a rulebook's file, a shipped rulebook, or a roll such as 4d6kh3")
  .argument('[attacker]', 'a unit (default: every unit)')
  .argument('[target]', 'a unit (default: every unit)')
  .option('--distance <inches>', 'how far away the target is (default: each weapon at its full range)')
  .option('--cover', 'the target has cover')
  .option('--melee', 'use melee weapons')
  .option('--moved', 'the attacker has moved')
  .option('--charged', 'the attacker has charged')
  .option('--round <n>', 'the round (default: 1)')
  .option('--set <path=value>', 'set a parameter (repeatable)', collect)
  .option('--out <folder>', 'where to write (default: results/<name>-odds)')
  .option('--no-report', 'skip the charts and the report')
  .option('--json', 'print the results as JSON')
  .option('--quiet', 'print no tables')
  .action(action('odds', (rulebook = '') => /\.[cm]?[jt]s$/i.test(rulebook)));

program
  .command('games')
  .description("list the games, or show one's parameters, agents and assumptions")
  .argument('[game]', 'a built-in game, or a game file')
  .option('--tables <folder>', "write the game's tables there as CSV, to edit and load again")
  .action(action('games', unlessBuiltIn));

program
  .command('check')
  .description('test a game for the mistakes that silently spoil results')
  .argument('<game>', 'a game file, a built-in game, or an experiment file to take the parameters from')
  .option('--games <n>', 'games to play (default: 300, or fewer if they are long)')
  .option('--seed <seed>', 'a number or text; the same seed gives the same games')
  .option('--set <path=value>', 'set a parameter (repeatable)', collect)
  .option('--timeout <seconds>', 'how long one step may take', '10')
  .action(action('check', unlessBuiltIn));

program
  .command('replay')
  .description('show one game of a run, step by step')
  .argument('<results>', 'a results folder; add @3 for its run 3')
  .requiredOption('--game <n>', "the game's number, from 0")
  .option('--variant <name>', 'its variant (default: the first)')
  .option('--html <file>', 'write it as a page to watch, with the board')
  .action(action('replay', () => true));

program
  .command('report')
  .description('make the report again without playing, or one report of several questions')
  .argument('<results...>', 'results folders; add @3 to one for its run 3')
  .option('--out <file>', 'write one page with all their answers, to send or print')
  .action(action('report'));

program
  .command('history')
  .description('list the runs of a results folder: when, what changed, and the answer')
  .argument('<results>', 'a results folder')
  .option('--prune <n>', 'first delete all earlier runs but the newest n')
  .option('--json', 'print the list as JSON')
  .action(action('history'));

program
  .command('diff')
  .description('show what changed between two runs, and which figures moved by more than luck')
  .argument('<results>', 'a results folder; add @3 for its run 3')
  .argument('[other]', "a run's number, or another results folder (default: the run before)")
  .option('--json', 'print the differences as JSON')
  .action(action('diff'));

program
  .command('init')
  .description('write a working game and experiments to start from')
  .argument('<folder>', 'where to write; no file is ever replaced')
  .option('--template <name>', 'the kind of game; wargame needs no code', 'skirmish')
  .action(action('init'));

program
  .command('worker')
  .description('play games for runs on other machines')
  .requiredOption('--queue <url>', 'the Redis that the runs use, such as redis://host:6379')
  .option('--workers <n>', 'threads to play on (default: one for each core)')
  .action(action('worker'));

// A reader such as `head` may leave before we have finished.
process.stdout.on('error', () => {});
process.stderr.on('error', () => {});

await program.parseAsync().catch((error) => {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
});
