import { randomListsOf } from '../armies/legal-lists.ts';
import {
  type Action,
  type AnyGame,
  type AnyValues,
  type Game,
  objectionsTo,
  rulesOf,
  sidesOf,
} from '../engine/game.ts';
import { DEFAULT_MAX_STEPS } from '../engine/match.ts';
import { runKey } from '../engine/seed.ts';
import { type Check, Findings } from './check-state.ts';
import { type Fault, FaultError, type FaultKind } from './faults.ts';
import { finishes, setTraps } from './guards.ts';
import { checkWhole, type ParamsGiven, readParams } from './play-game.ts';
import { labelOf, type Players, type Recording, record } from './record.ts';
import { replayEveryWay } from './replays.ts';

const DEFAULT_TIMEOUT = 10;

export interface CheckOptions {
  params?: ParamsGiven;
  /** Default: 300, or fewer once 10,000 actions have been played. */
  games?: number;
  seed?: string | number;
  /** A game that is still going after this many actions has not ended. Default 100,000. */
  maxSteps?: number;
  /** The seconds after which one step has hung. Default 10. */
  timeout?: number;
}

export interface CheckResult {
  /** Empty for a sound game. */
  faults: Fault[];
  /** What may be a fault, or may be meant. */
  warnings: string[];
  games: number;
  steps: number;
}

/** Plays a game in many ways, to find the mistakes that would silently spoil results. It throws only for bad options. */
export function checkGame<State, A extends Action, P, Tables, M>(
  typedGame: Game<State, A, P, Tables, M>,
  options: CheckOptions = {},
): CheckResult {
  const game = typedGame as unknown as AnyGame;
  const { values, warnings } = readParams(game, options.params);
  const result = checkWithValues(game, values, options);
  return { ...result, warnings: [...warnings, ...result.warnings] };
}

/** The same, for parameters that have been read already. */
export function checkWithValues(game: AnyGame, values: AnyValues, options: CheckOptions): CheckResult {
  const { games, seed = 1, maxSteps = DEFAULT_MAX_STEPS, timeout = DEFAULT_TIMEOUT } = options;
  checkWhole('games', games ?? 1, 1);
  checkWhole('maxSteps', maxSteps, 1);
  if (!(timeout > 0)) throw new RangeError(`timeout must be a number of seconds above 0, not ${timeout}`);
  const key = runKey(seed);
  const findings = new Findings();
  const played: Played = { games: 0, steps: 0 };

  function* work(): Generator<void> {
    // A random force is checked with the list of the run's first game.
    const params = randomListsOf(game, values)?.valuesFor(key, 0) ?? values;
    const objections = findings.call('validate', () => objectionsTo(game, params));
    if (objections.length > 0) throw new RangeError(objections.join('\n'));
    const sides = findings.call('sides', () => sidesOf(game, params)).length;
    const rules = findings.call('prepare', () => rulesOf(game, params));
    yield;
    yield* playGames({ game, rules, sides, key, maxSteps, findings, scratch: new WeakSet() }, games, played);
  }

  const removeTraps = setTraps((call) => findings.addForbiddenCall(call));
  try {
    if (!finishes(work(), timeout)) findings.add('hang', `${findings.member ?? 'A step'} hung for ${timeout} s.`);
  } catch (error) {
    if (!(error instanceof FaultError)) throw error;
    findings.add(error.kind, error.message, { cause: error.cause });
  } finally {
    removeTraps();
  }
  return { faults: findings.faults, warnings: [...findings.warnings.values()], ...played };
}

/** With no number of games asked for, a check ends at whichever of these comes first. */
const USUAL = { games: 300, steps: 10_000 };
const RANDOM_SHARE = 0.2;
/** Search is slow, and is played only to see that it can be. */
const SEARCHES: Players[] = [
  { agent: 'greedy', randomShare: 0.5, decisions: 10 },
  { agent: 'mcts:8', randomShare: 0.5, decisions: 3 },
];

/** After one of these, further games would be too slow, or would start from what earlier ones left behind. */
const FINAL: FaultKind[] = ['endless', 'outside state'];

export interface Played {
  games: number;
  steps: number;
}

/** Plays the games of a check, and counts them in `played`. */
function* playGames(check: Check, wanted: number | undefined, played: Played): Generator<void> {
  const { findings } = check;
  const scripts = Object.keys(check.game.agents ?? {});
  const waiting: Players[] = [{ agent: 'random' }, ...scripts.map((agent) => ({ agent }))];
  // Search starts the first script from any position.
  if (scripts.length > 0) waiting.push({ agent: scripts[0], randomShare: RANDOM_SHARE });
  waiting.push(...SEARCHES);
  const everyoneOnce = waiting.length;
  const goesOn = ({ games, steps }: Played) =>
    wanted === undefined ? games < everyoneOnce || (games < USUAL.games && steps < USUAL.steps) : games < wanted;

  while (waiting.length > 0 && goesOn(played)) {
    const players = waiting.shift() as Players;
    const isSearch = SEARCHES.includes(players);
    // Search would only trip over a fault that is known already.
    if (isSearch && findings.faults.length > 0) continue;
    const recording = yield* checkOneGame(check, played.games++, players);
    played.steps += recording?.length ?? findings.step;
    if (recording?.isCapped) yield* judgeCapped(check, recording, scripts[0]);
    else if (!isSearch) waiting.push(players);
    if (findings.faults.some(({ kind }) => FINAL.includes(kind))) return;
  }
}

function* checkOneGame(check: Check, number: number, players: Players): Generator<void, Recording | undefined> {
  const { findings } = check;
  findings.game = number;
  findings.agent = labelOf(players);
  try {
    const recording = yield* record(check, number, players);
    // After any other fault, a replay would differ and blame the wrong thing.
    if (findings.faults.length === 0) yield* replayEveryWay(check, recording);
    return recording;
  } catch (error) {
    if (!(error instanceof FaultError)) throw error;
    findings.add(error.kind, error.message, { cause: error.cause });
    return undefined;
  }
}

/** Aimless play may rightly take very long, so the fault is for play with a purpose not to end either. */
function* judgeCapped(check: Check, { number, players }: Recording, purposeful = 'greedy'): Generator<void> {
  const { findings, maxSteps } = check;
  const label = labelOf(players);
  const stillGoing = `still going after ${maxSteps.toLocaleString('en')} actions`;
  if (label !== purposeful) {
    const second = yield* checkOneGame(check, number, { agent: purposeful });
    if (!second?.isCapped) {
      findings.warn('capped', `Game ${number} was ${stillGoing} when played by ${label}.`);
      return;
    }
  }
  findings.step = maxSteps;
  findings.add('endless', `The game never ends: it was ${stillGoing}.`);
}
