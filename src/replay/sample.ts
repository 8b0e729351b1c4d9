import type { Action } from '../engine/game.ts';
import { playGame, playOf } from '../engine/match.ts';
import { silentEmit } from '../engine/metrics.ts';
import { type GameResult, scoreOf } from '../engine/outcome.ts';
import { runKey } from '../engine/seed.ts';
import type { Conditions } from '../play/batch.ts';
import { BEATS, GAME, type Heartbeat } from '../play/heartbeat.ts';
import { forGame, type LoadedVariant, seat } from '../play/seating.ts';
import { CHANGES_STATE, type Disabled, EXTRA, EXTRAS, ExtraFault, faultOf, prospectsOf } from './extras.ts';

/** Of a longer game, only evenly spaced positions are kept, and its actions are not. */
const MOST_POSITIONS = 1000;

export interface SampleTask extends Pick<Conditions, 'seed' | 'maxSteps' | 'folder'> {
  games: number[];
  /** The sides on each team. Without them, `evaluate` is not called. */
  teams?: number[][];
  /** Games that are played without `evaluate` too, to see that it does not change them. */
  checked: number[];
  disabled: Disabled;
}

/** What `evaluate` said of each team, after so many actions. */
export interface Position {
  step: number;
  scores: number[];
}

export interface SampledGame {
  game: number;
  length: number;
  result: GameResult;
  reason: string;
  winners: number[];
  /** Kept so that the game can be recorded without its players thinking again. */
  actions?: Action[];
  /** From the set-up to just before the last action, in a game that ended. */
  positions?: Position[];
}

/** After a fault in `evaluate` there are no games, since those that it could follow may not be like the rest. */
export interface GameSample {
  games: SampledGame[];
  fault?: string;
}

/** Plays some of a run's games again, asking `evaluate` about each position on the way. */
export function playSample(loaded: LoadedVariant, task: SampleTask, heartbeat: Heartbeat): GameSample {
  const { teams, disabled, folder } = task;
  if (teams !== undefined && disabled.evaluate !== undefined) return { games: [], fault: disabled.evaluate };
  const key = runKey(task.seed);
  const matchOf = (drawn: LoadedVariant) => {
    const seated = seat(drawn, key, task.maxSteps);
    return { ...seated, drawn, play: playOf(seated.rules, seated.matchDice.game, silentEmit(loaded.game.metrics)) };
  };
  let match: ReturnType<typeof matchOf>;
  let fault: string | undefined;

  function play(game: number, followed: number[][] | undefined): SampledGame {
    const actions: Action[] = [];
    const positions: Position[] = [];
    const ended = (result: GameResult, reason: string, winners: number[] = []) => {
      const { length } = actions;
      return {
        game,
        length,
        result,
        reason,
        winners,
        actions: length > MOST_POSITIONS || result === 'error' ? undefined : actions,
      };
    };
    const chosen = (state: unknown, _side: number, action: Action) => {
      const step = actions.push(action) - 1;
      if (followed === undefined || fault !== undefined) return;
      heartbeat[BEATS]++;
      heartbeat[EXTRA] = EXTRAS.indexOf('evaluate') + 1;
      try {
        positions.push({ step, scores: byTeam(prospectsOf(loaded, state, match.rules), followed) });
      } catch (thrown) {
        fault = faultOf('evaluate', thrown, { step, game, folder });
      }
      heartbeat[EXTRA] = 0;
    };
    heartbeat[GAME] = game;
    try {
      const drawn = forGame(loaded, key, game);
      if (match?.drawn !== drawn) match = matchOf(drawn);
      match.matchDice.begin(game);
      const outcome = playGame(match, { reached: () => void heartbeat[BEATS]++, offered() {}, chosen });
      if (outcome === undefined) return ended('capped', 'capped');
      const winners = [...loaded.sides.keys()].filter((side) => scoreOf(outcome, side) === 1);
      const finished = ended(outcome.result, String(outcome.reason || outcome.result), winners);
      return positions.length > 0 ? { ...finished, positions: thinned(positions) } : finished;
    } catch {
      // The run has counted this game, and said what it threw.
      return ended('error', 'error');
    }
  }

  const games: SampledGame[] = [];
  const summaryOf = ({ positions: _, ...rest }: SampledGame) => JSON.stringify(rest);
  for (const game of task.games) {
    const played = play(game, teams);
    if (teams !== undefined && task.checked.includes(game) && summaryOf(played) !== summaryOf(play(game, undefined))) {
      fault ??= faultOf('evaluate', new ExtraFault(CHANGES_STATE), { step: played.length, game, folder });
    }
    if (fault !== undefined) return { games: [], fault };
    games.push(played);
  }
  return { games };
}

function thinned(positions: Position[]): Position[] {
  const stride = Math.ceil(positions.length / MOST_POSITIONS);
  return positions.filter(({ step }) => step % stride === 0 || step === positions.length - 1);
}

/** A lone team is given the game itself for a rival, whose prospects are what the team's lack. */
function byTeam(prospects: number[], teams: number[][]): number[] {
  const means = teams.map((sides) => sides.reduce((sum, side) => sum + prospects[side], 0) / sides.length);
  return means.length === 1 ? [means[0], 1 - means[0]] : means;
}
