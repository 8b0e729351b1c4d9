import { activate, DECLINE, SUMMON } from './actions.ts';
import { isAwake } from './chits.ts';
import { HAZARDS, SIDES } from './params.ts';
import { maySummon, rollForCreature, rollToSummon } from './portal.ts';
import { isArmy, isOnTable, NOBODY, type Phase, type State, type Unit } from './state.ts';
import type { Play, Rules } from './tables.ts';
import { countHits } from './volley.ts';

const INITIATIVE_DICE = 3;
const INITIATIVE_STREAMS = SIDES.map((side) => `initiative of the ${side}`);

export function ask(state: State, side: number, phase: Phase, player = side): void {
  state.actor = side;
  state.player = player;
  state.phase = phase;
}

export function beginRound(state: State, play: Play): void {
  play.narrate?.(`Round ${state.round + 1} begins, and the three sides roll for initiative`);
  state.round++;
  for (const unit of state.units) unit.spent = false;
  state.portal.summoned = false;
  state.ranking = rollOff([...SIDES.keys()], play);
  ask(state, state.ranking[0], 'lead');
}

/** Ranks sides by their hits. Those that tie roll again among themselves. */
function rollOff(sides: number[], play: Play): number[] {
  if (sides.length < 2) return sides;
  const hits = sides.map((side) => countHits(INITIATIVE_DICE, play.dice.stream(INITIATIVE_STREAMS[side]), play));
  const ranking: number[] = [];
  for (let score = INITIATIVE_DICE; score >= 0; score--) {
    const tied = sides.filter((_, index) => hits[index] === score);
    ranking.push(...rollOff(tied, play));
  }
  return ranking;
}

export function startWith(state: State, side: number, play: Play): void {
  state.turn = side;
  if (rollForCreature(state, play)) ask(state, HAZARDS, 'arrival');
  else offerTurn(state, play);
}

/** Gives the turn to the side whose turn it is or, failing that, to the next that can use it. */
export function offerTurn(state: State, play: Play): void {
  for (let passes = 0; passes < SIDES.length; passes++) {
    const player = nextPlayer(state, play);
    if (player !== NOBODY) return ask(state, state.turn, 'turn', player);
    state.turn = nextInRank(state);
  }
  if (state.round < play.params.rounds) beginRound(state, play);
  else state.phase = 'over';
}

export function endTurn(state: State, play: Play): void {
  state.turn = nextInRank(state);
  offerTurn(state, play);
}

export function summon(state: State, play: Play): void {
  state.portal.summoned = true;
  if (rollToSummon(play)) ask(state, HAZARDS, 'summons', state.player);
  else endTurn(state, play);
}

export function forgoSummons(state: State, play: Play): void {
  state.portal.summoned = true;
  endTurn(state, play);
}

/** Every unit must be activated, but the roll for aliens may be declined once nothing else is left. */
export function turnActions(state: State, rules: Rules): number[] {
  const legal: number[] = [];
  for (const unit of state.forces[state.turn])
    if (isReady(state, unit, state.player, rules)) legal.push(activate(unit.id));
  if (state.turn !== HAZARDS || !maySummon(state, rules)) return legal;
  return legal.length > 0 ? [...legal, SUMMON] : [SUMMON, DECLINE];
}

function nextInRank({ ranking, turn }: State): number {
  return ranking[(ranking.indexOf(turn) + 1) % ranking.length];
}

/** The players of a side take its turns in rotation, passing over any who has nothing left to do. */
function nextPlayer(state: State, rules: Rules): number {
  const { turn, nextUp } = state;
  const team = rules.tables.teams[turn];
  for (let passes = 0; passes < team.length; passes++) {
    const player = team[nextUp[turn]];
    nextUp[turn] = (nextUp[turn] + 1) % team.length;
    if (canTakeTurn(state, player, rules)) return player;
  }
  return NOBODY;
}

function canTakeTurn(state: State, player: number, rules: Rules): boolean {
  for (const unit of state.forces[state.turn]) if (isReady(state, unit, player, rules)) return true;
  return state.turn === HAZARDS && maySummon(state, rules);
}

function isReady(state: State, unit: Unit, player: number, rules: Rules): boolean {
  if (unit.spent || unit.gone || unit.owner !== player) return false;
  if (isArmy(unit.side)) return true;
  return isOnTable(unit) && (!unit.hidden || isAwake(state, unit, rules));
}
