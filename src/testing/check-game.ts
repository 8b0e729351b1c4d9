import { type Action, type AnyGame, type Game, objectionsTo, rulesOf, sidesOf } from '../engine/game.ts';
import { DEFAULT_MAX_STEPS } from '../engine/match.ts';
import { valuesOf } from '../engine/resolve-params.ts';
import { runKey } from '../engine/seed.ts';
import { Findings } from './examination.ts';
import { Breach, type Fault } from './faults.ts';
import { type Extent, playProgramme } from './programme.ts';
import { setTraps } from './traps.ts';
import { finishes } from './watchdog.ts';

const DEFAULT_TIMEOUT = 10;

export interface CheckOptions {
  /** Laid over the game's defaults, by path or in groups. */
  params?: Readonly<Record<string, unknown>>;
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
  const { games, seed = 1, maxSteps = DEFAULT_MAX_STEPS, timeout = DEFAULT_TIMEOUT } = options;
  for (const [name, count] of Object.entries({ games: games ?? 1, maxSteps })) {
    if (!Number.isInteger(count) || count < 1)
      throw new RangeError(`${name} must be a whole number from 1, not ${count}`);
  }
  if (!(timeout > 0)) throw new RangeError(`timeout must be a number of seconds above 0, not ${timeout}`);
  const params = valuesOf(game.params, options.params);
  const key = runKey(seed);
  const findings = new Findings();
  const played: Extent = { games: 0, steps: 0 };

  function* work(): Generator<void> {
    const objections = findings.call('validate', () => objectionsTo(game, params));
    if (objections.length > 0) throw new RangeError(objections.join('\n'));
    const sides = findings.call('sides', () => sidesOf(game, params)).length;
    const rules = findings.call('prepare', () => rulesOf(game, params));
    yield;
    yield* playProgramme({ game, rules, sides, key, maxSteps, findings, scratch: new WeakSet() }, games, played);
  }

  const removeTraps = setTraps((sprung) => findings.addSprung(sprung));
  try {
    if (!finishes(work(), timeout)) findings.add('hang', `${findings.member ?? 'A step'} hung for ${timeout} s.`);
  } catch (breach) {
    if (!(breach instanceof Breach)) throw breach;
    findings.add(breach.kind, breach.message, { cause: breach.cause });
  } finally {
    removeTraps();
  }
  return { faults: findings.faults, warnings: [...findings.warnings.values()], ...played };
}
