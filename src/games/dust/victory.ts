import { draw, type Outcome, win } from '../../engine/index.ts';
import { ALLIES, ARMIES, AXIS, HAZARDS, rivalOf } from './params.ts';
import { isBesidePortal } from './portal.ts';
import { isExposed, NOBODY, type State, unitAt } from './state.ts';
import type { Play, Rules } from './tables.ts';

const GRADES = ['decisive', 'substantive', 'marginal'] as const;
/** Points from shares and kills have fractions, and rounding must not cost a grade. */
const ROUNDING = 1e-9;

export const isAnArmyLost = ({ survivors }: State): boolean => survivors[ALLIES] === 0 || survivors[AXIS] === 0;

export function outcome(state: State, rules: Rules): Outcome | undefined {
  if (state.phase !== 'over') return undefined;
  const { teams } = rules.tables;
  if (ARMIES.every((army) => state.survivors[army] === 0)) return win(teams[HAZARDS], 'both armies lost');
  const lead = scoreOf(state, ALLIES, rules) - scoreOf(state, AXIS, rules);
  const grade = GRADES.find((name) => Math.abs(lead) + ROUNDING >= rules.params.vp[name]);
  return grade ? win(teams[lead > 0 ? ALLIES : AXIS], grade) : draw([...teams[ALLIES], ...teams[AXIS]], 'draw');
}

export function finish(state: State, play: Play): void {
  const { emit } = play;
  emit.rounds(state.round);
  emit.timeUp(Number(state.phase === 'over' && !isAnArmyLost(state)));
  const ended = outcome(state, play);
  const winner = ended?.result === 'win' ? ARMIES.find((army) => ended.sides?.includes(army)) : undefined;
  emit.portalWins(Number(winner !== undefined && pointsOf(state, winner, play).artifact > 0));
  for (const army of ARMIES) {
    for (const [objective, points] of Object.entries(pointsOf(state, army, play))) emit.points(points, army, objective);
  }
}

/** What an army would score if the game ended now. */
export function scoreOf(state: State, army: number, rules: Rules): number {
  const { artifact, crystals, shutdown, kills } = pointsOf(state, army, rules);
  return artifact + crystals + shutdown + kills;
}

export function pointsOf(state: State, army: number, rules: Rules) {
  const { vp } = rules.params;
  return {
    artifact: vp.artifact * artifactShare(state, army, rules),
    crystals: vp.crystal * depositsHeld(state, army, rules),
    shutdown: state.portal.shutBy === army ? vp.shutdown : 0,
    kills: vp.kill * state.kills[army],
  };
}

/** The lead with which an army would end the game by destroying all that is left of its rival. */
export function leadIfAlone(state: State, army: number, rules: Rules): number {
  const rival = rivalOf(army);
  const alone = { ...state, survivors: state.survivors.with(rival, 0), forces: state.forces.with(rival, []) };
  const { artifact, shutdown, kills } = pointsOf(alone, rival, rules);
  return scoreOf(alone, army, rules) - artifact - shutdown - kills;
}

const isLastArmy = ({ survivors }: State, army: number) => survivors[army] > 0 && survivors[rivalOf(army)] === 0;

export function depositsHeld(state: State, army: number, { params }: Rules): number {
  const { deposits } = state.island;
  if (params.lastArmyTakesAll && isLastArmy(state, army)) return deposits.length;
  return deposits.filter(({ cell }) => unitAt(state, cell)?.side === army).length;
}

function artifactShare(state: State, army: number, rules: Rules): number {
  const { destroyedBy } = state.portal;
  if (destroyedBy !== NOBODY) return destroyedBy === army ? rules.params.vp.destroy : 0;
  const guards = (side: number) =>
    state.forces[side].some((unit) => isExposed(unit) && isBesidePortal(state, unit.cell, rules));
  if (rules.params.hazardsContest && guards(HAZARDS)) return 0;
  return Number(isLastArmy(state, army) || (guards(army) && !guards(rivalOf(army))));
}
