import type { Action } from '../engine/game.ts';
import { type Agent, playGame, playOf } from '../engine/match.ts';
import { silentEmit } from '../engine/metrics.ts';
import { scoreOf } from '../engine/outcome.ts';
import { CLEAR_LEAD, STAGES } from '../findings/highlights.ts';
import { BEATS, GAME } from '../play/heartbeat.ts';
import { type Path, prospectsOf, retrace, type Stage } from './retrace.ts';
import type { Course, Lead, Survey, SurveyTask } from './task.ts';

/** Keeps 0.6 − 0.5 from falling short of 0.1. */
const exactly = (gap: number) => Math.round(gap * 1e9) / 1e9;

/** Plays a sample of games again, and follows the lead in those that end. */
export function survey(stage: Stage, agents: readonly Agent[], task: SurveyTask): Survey {
  let fault = task.barred.evaluate;
  const courses = task.games.map((game) => {
    const { course, path } = playAgain(stage, agents, game, task.maxSteps);
    const isWanted = stage.loaded.game.evaluate !== undefined && path.isFinished && course.length > 0;
    if (!isWanted || fault !== undefined) return course;
    const history: number[][] = [];
    fault = retrace(stage, path, 'evaluate', (state, step) => {
      if (step < course.length) history.push(byTeam(prospectsOf(stage, state), task.teams));
    });
    return fault === undefined ? { ...course, lead: leadOf(history) } : course;
  });
  return { courses, fault };
}

function playAgain(
  stage: Stage,
  agents: readonly Agent[],
  game: number,
  maxSteps: number,
): { course: Course; path: Path } {
  const { loaded, rules, matchDice, heartbeat } = stage;
  const actions: Action[] = [];
  const match = {
    game: loaded.game,
    rules,
    agents,
    maxSteps,
    play: playOf(rules, matchDice.game, silentEmit(loaded.game.metrics)),
  };
  const ended = (result: Course['result'], reason: string, winners: number[] = []) => ({
    course: { game, length: actions.length, result, reason, winners },
    path: { game, actions, isFinished: result !== 'capped' && result !== 'error' },
  });
  heartbeat[GAME] = game;
  matchDice.begin(game);
  try {
    const outcome = playGame(match, {
      reached: () => void heartbeat[BEATS]++,
      offered() {},
      chosen: (_state, _side, action) => void actions.push(action),
    });
    if (outcome === undefined) return ended('capped', 'capped');
    const winners = [...loaded.sides.keys()].filter((side) => scoreOf(outcome, side) === 1);
    return ended(outcome.result, String(outcome.reason || outcome.result), winners);
  } catch {
    // The run has counted this game, and said what it threw.
    return ended('error', 'error');
  }
}

/** A lone team is given the game itself for a rival, whose prospects are what the team's lack. */
function byTeam(prospects: number[], teams: number[][]): number[] {
  const means = teams.map((sides) => sides.reduce((sum, side) => sum + prospects[side], 0) / sides.length);
  return means.length === 1 ? [means[0], 1 - means[0]] : means;
}

/** `history` holds the teams' prospects before each action. */
function leadOf(history: number[][]): Lead {
  const leaders = history.map(leaderOf).filter((leader) => leader !== null);
  const at = (stage: number) => history[Math.min(history.length - 1, Math.floor((stage * history.length) / STAGES))];
  const stages = Array.from({ length: STAGES + 1 }, (_, stage) => at(stage));
  // An evaluator that starts a team far behind would otherwise make a comeback of its every win.
  const deficitOf = (team: number) => {
    const gaps = history.map((now) => Math.max(...now) - now[team]);
    return exactly(gaps.reduce((worst, gap) => Math.max(worst, gap)) - gaps[0]);
  };
  return {
    stages,
    leaders: stages.map(leaderOf),
    changes: leaders.filter((leader, index) => index > 0 && leader !== leaders[index - 1]).length,
    deficits: history[0].map((_, team) => deficitOf(team)),
  };
}

function leaderOf(prospects: number[]): number | null {
  const [best, next] = prospects.toSorted((a, b) => b - a);
  return exactly(best - next) >= CLEAR_LEAD ? prospects.indexOf(best) : null;
}
