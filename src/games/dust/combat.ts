import { shooterOf } from './aiming.ts';
import { destroy, inflict } from './damage.ts';
import { canHarm } from './sight.ts';
import { focusOn, inWords, NOBODY, nameOf, type State, streamOf, targetName, type Unit } from './state.ts';
import type { Play } from './tables.ts';
import { countHits, rollVolley, type Shot, shouldSpread, type Volley } from './volley.ts';

/** Fires the ranged lines together, then fights the close ones, then rolls for massive impact. */
export function resolveAttack(state: State, play: Play): void {
  const shots = aimedShots(state);
  const ranged = shots.filter(({ line }) => !line.close);
  const volleys = fireTogether(state, ranged, play);

  const close = shots.filter(({ line, target }) => line.close && !target.gone);
  if (close.length > 0) volleys.push(...fireTogether(state, [...close, ...strikesBack(state, close)], play));
  for (const volley of volleys) if (isFirstImpact(volley, volleys)) rollImpact(state, volley.shot, volleys, play);
}

function aimedShots(state: State): Shot[] {
  const { targets, sustained, spread } = state.attack;
  const shooter = shooterOf(state);
  const shots: Shot[] = [];
  shooter.card.lines.forEach((line, index) => {
    if (targets[index] === NOBODY) return;
    shots.push({
      shooter,
      line,
      target: state.units[targets[index]],
      sustained,
      spread: (spread & (1 << index)) !== 0,
    });
  });
  return shots;
}

/** All are rolled before any does damage, so that no casualty takes dice from another. */
function fireTogether(state: State, shots: readonly Shot[], play: Play): Volley[] {
  const volleys = shots.map((shot) => {
    play.narrate?.(shotText(state, shot), focusOn(shot.shooter, shot.target));
    return rollVolley(state, shot, play);
  });
  for (const volley of volleys) inflict(state, volley, play);
  return volleys;
}

function shotText(state: State, { shooter, line, target }: Shot): string {
  const weapons = `${line.copies[shooter.models]} × ${inWords(line.weapon)}`;
  if (!line.close) return `${nameOf(shooter)} fires ${weapons} at ${targetName(target)}`;
  return `${nameOf(shooter)} strikes ${shooter === shooterOf(state) ? '' : 'back at '}${targetName(target)} with ${weapons}`;
}

function strikesBack(state: State, close: readonly Shot[]): Shot[] {
  const attacker = shooterOf(state);
  const shots: Shot[] = [];
  for (const defender of new Set(close.map(({ target }) => target))) {
    for (const line of defender.card.lines) {
      if (!line.close || !canHarm(line, defender, attacker, 1)) continue;
      shots.push({ shooter: defender, line, target: attacker, sustained: false, spread: shouldSpread(line, attacker) });
    }
  }
  return shots;
}

export const canTopple = (creature: Unit, target: Unit): boolean =>
  creature.card.trait === 'massive' && target.card.role === 'walker';

const isBetween = ({ shot }: Volley, { shooter, target }: Shot) => shot.shooter === shooter && shot.target === target;

/** A creature rolls once against a walker, however many of its lines struck it. */
function isFirstImpact(volley: Volley, volleys: readonly Volley[]): boolean {
  const { shot } = volley;
  return canTopple(shot.shooter, shot.target) && volleys.find((other) => isBetween(other, shot)) === volley;
}

function rollImpact(state: State, shot: Shot, volleys: readonly Volley[], play: Play): void {
  const { shooter, target } = shot;
  const hits = volleys.reduce((total, volley) => total + (isBetween(volley, shot) ? volley.hits : 0), 0);
  if (hits === 0 || target.gone) return;
  const dice = play.params.massivePerHit ? hits : 1;
  play.narrate?.(`${nameOf(shooter)} tries to topple ${targetName(target)}`, focusOn(shooter, target));
  const topples = countHits(dice, play.dice.stream('massive impact', streamOf(shooter)), play) > 0;
  play.emit.damage(topples ? target.health : 0, shooter.side, 'massive');
  if (topples) destroy(state, target, shooter.side, play);
}
