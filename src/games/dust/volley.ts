import type { Dice } from '../../engine/index.ts';
import type { Ground } from './board.ts';
import type { Line } from './cards.ts';
import { type State, streamOf, type Unit } from './state.ts';
import type { Play, Rules } from './tables.ts';

/** One weapon line, aimed. */
export interface Shot {
  readonly shooter: Unit;
  readonly line: Line;
  readonly target: Unit;
  readonly sustained: boolean;
  readonly spread: boolean;
}

/** A shot that has been rolled, but has yet to do its damage. */
export interface Volley {
  readonly shot: Shot;
  /** The hits that cover did not cancel. */
  readonly hits: number;
  /** Those that it did. */
  readonly saved: number;
  /** Where the weapon singles out beasts of a pack: the hits on each, in the order of `Unit.beasts`. */
  readonly hitsByBeast: readonly number[] | undefined;
}

export function coverOf({ island }: State, line: Line, target: Unit): Ground['cover'] {
  return line.close || line.type === 'flame' || !target.card.infantry ? 'none' : island.terrain[target.cell].cover;
}

export function dicePerCopy(line: Line, target: Unit): number {
  const { dice, perModel } = line.effects[target.card.index];
  return perModel ? dice * target.models : dice;
}

export function rollVolley(state: State, shot: Shot, play: Play): Volley {
  const { shooter, line, target } = shot;
  const copies = line.copies[shooter.models];
  if (!line.effects[target.card.index].singlesOut) {
    const rolled = rollCopies(shot, copies, play);
    const saved = rollCover(state, shot, rolled, play);
    return { shot, hits: rolled - saved, saved, hitsByBeast: undefined };
  }

  const marked = mostWoundedFirst(target.beasts).slice(0, shot.spread ? copies : 1);
  const volley = { shot, hits: 0, saved: 0, hitsByBeast: target.beasts.map(() => 0) };
  for (let copy = 0; copy < copies; copy++) {
    const rolled = rollCopies(shot, 1, play);
    const saved = rollCover(state, shot, rolled, play);
    volley.hitsByBeast[marked[copy % marked.length]] += rolled - saved;
    volley.hits += rolled - saved;
    volley.saved += saved;
  }
  return volley;
}

/** The living beasts, by index. */
export function mostWoundedFirst(beasts: readonly number[]): number[] {
  return [...beasts.keys()].filter((index) => beasts[index] > 0).sort((a, b) => beasts[a] - beasts[b]);
}

/** Spreading wastes nothing when a single hit would finish the most wounded beast. */
export function shouldSpread(line: Line, pack: Unit): boolean {
  const { singlesOut, damage } = line.effects[pack.card.index];
  return singlesOut && pack.beasts.some((health) => health > 0 && health <= damage);
}

function rollCopies(shot: Shot, copies: number, play: Play): number {
  const { shooter, line, target } = shot;
  const dice = play.dice.stream('to hit', streamOf(shooter));
  const count = copies * dicePerCopy(line, target);
  let hits = countHits(count, dice, play);
  if (shot.sustained) hits += countHits(count - hits, dice, play);
  if (line.type === 'laser') hits += laserHits(hits, dice, play);
  return hits;
}

/** The hits that cover cancels. */
function rollCover(state: State, { line, target }: Shot, hits: number, play: Play): number {
  const cover = coverOf(state, line, target);
  if (cover === 'none' || hits === 0) return 0;
  const coverHits = countHits(
    hits,
    play.dice.stream(cover === 'soft' ? 'soft cover saves' : 'hard cover fails', streamOf(target)),
    play,
  );
  return cover === 'soft' ? coverHits : hits - coverHits;
}

function laserHits(firstHits: number, dice: Dice, play: Play): number {
  let more = 0;
  for (let hit = 0; hit < firstHits; hit++) while (rollsHit(dice, play)) more++;
  return more;
}

/** One die: a hit (the "+" or "target" of the scenario) or a blank. */
export function rollsHit(dice: Dice, { params }: Rules): boolean {
  return dice.chance(params.hitChance);
}

export function countHits(count: number, dice: Dice, rules: Rules): number {
  let hits = 0;
  for (let die = 0; die < count; die++) if (rollsHit(dice, rules)) hits++;
  return hits;
}
