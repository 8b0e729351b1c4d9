import { scoreOf } from '../../engine/outcome.ts';
import type { State } from '../battle/state.ts';
import type { Tables } from '../battle/tables.ts';
import { outcomeOf } from '../battle/turns.ts';
import { outlookOn } from './outlook.ts';

/** Fitted to how games of the shipped rulebooks end, by `bench/battle-calibration.js`. */
export const FIT = { now: 1.1, later: 0.15, strength: 1.5, spread: 0.02, spreadEachRound: 0.21 };

/** The first side's leads, each in victory points, and the rounds still to be played. */
export interface Leads {
  scored: number;
  now: number;
  later: number;
  strength: number;
  rounds: number;
  stake: number;
  margin: number;
}

export function leadsOf(state: State, tables: Tables): Leads {
  const outlook = outlookOn(state, tables);
  const { traits, worth, stake } = outlook.armies;
  const { units, objectives, points } = state;
  let [now, later, strength, waiting, standing] = [0, 0, 0, 0, 0];
  for (let i = 0; i < objectives.length; i++) {
    now += outlook.now.lead(i, units[0], outlook.now.chanceOf(i, units[0]));
    later += outlook.later.lead(i, units[0], outlook.later.chanceOf(i, units[0]));
  }
  for (const unit of units) {
    if (unit.models === 0) continue;
    const acts = Number(outlook.canAct(state, unit));
    const { wounds } = traits[unit.id];
    const health = (unit.woundsLeft / wounds + unit.models / tables.roster[unit.id].profile.models) / 2;
    strength += (1 - 2 * unit.side) * worth[unit.id] * health * (outlook.roundsLeft + acts / 2);
    waiting += acts;
    standing++;
  }
  // While one side has deployed more units, it only seems nearer to the objectives.
  if (state.stage === 'deploy') later = 0;
  const rounds = outlook.roundsLeft + waiting / standing;
  return { scored: points[0] - points[1], now, later, strength, rounds, stake, margin: tables.book.scenario.margin };
}

/** The first side's expected score, if the final lead is spread around its forecast by a logistic curve. */
export function forecast(leads: Leads, fit: typeof FIT): number {
  const lead = leads.scored + fit.now * leads.now + fit.later * leads.later + fit.strength * leads.strength;
  const spread = leads.stake * (fit.spread + fit.spreadEachRound * leads.rounds);
  const edge = Math.max(leads.margin - 0.5, leads.margin / 2);
  const above = (line: number) => 1 / (1 + Math.exp((line - lead) / spread));
  return (above(edge) + above(-edge)) / 2;
}

export function evaluate(state: State, side: number, tables: Tables): number {
  const outcome = outcomeOf(state, tables);
  if (outcome !== undefined) return scoreOf(outcome, side);
  const first = forecast(leadsOf(state, tables), FIT);
  return side === 0 ? first : 1 - first;
}
