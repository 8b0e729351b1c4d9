import type { Effect } from './cards.ts';
import {
  focusOn,
  inWords,
  isArmy,
  isWaiting,
  NEUTRAL,
  nameOf,
  remove,
  type State,
  targetName,
  type Unit,
} from './state.ts';
import type { Play } from './tables.ts';
import { mostWoundedFirst, type Volley } from './volley.ts';

export function inflict(state: State, volley: Volley, play: Play): void {
  const { shooter, line, target } = volley.shot;
  const effect = line.effects[target.card.index];
  const before = target.health;
  play.narrate?.(hitsText(volley), focusOn(shooter, target));
  if (target.card.isPack) woundPack(target, volley, effect);
  else wound(target, volley.hits, effect);

  const removed = before - target.health;
  const excess = effect.kills ? 0 : volley.hits * effect.damage - removed;
  const isDestroyed = before > 0 && target.health === 0;
  play.emit.damage(removed, shooter.side, line.weapon);
  if (isDestroyed || excess > 0) play.emit.overkill(excess, shooter.side, line.weapon);
  if (!isDestroyed) return;
  if (target.side === NEUTRAL) destroyPortal(state, target, shooter.side, 'fire', play);
  else destroy(state, target, shooter.side, play);
}

function hitsText({ shot: { shooter, line, target }, hits, saved }: Volley): string {
  const result = hits + saved === 0 ? 'misses' : `scores ${hits + saved} ${hits + saved === 1 ? 'hit' : 'hits'} on`;
  const cover = saved > 0 ? `, and cover stops ${saved}` : '';
  return `${nameOf(shooter)} ${result} ${targetName(target)} with its ${inWords(line.weapon)}${cover}`;
}

/** Damage kills one model at a time, and carries over. A hit that kills takes the wounded model first. */
function wound(target: Unit, hits: number, { damage, kills }: Effect): void {
  const { health } = target.card;
  const killsModels = kills && target.side !== NEUTRAL && hits > 0;
  target.health = Math.max(0, killsModels ? (target.models - hits) * health : target.health - hits * damage);
  target.models = Math.ceil(target.health / health);
}

function woundPack(pack: Unit, { hits, hitsByBeast }: Volley, { damage }: Effect): void {
  const beasts = [...pack.beasts];
  let unspent = hits * damage;
  for (const index of mostWoundedFirst(beasts)) {
    const dealt = Math.min(beasts[index], hitsByBeast ? hitsByBeast[index] * damage : unspent);
    beasts[index] -= dealt;
    unspent -= dealt;
    pack.health -= dealt;
    if (beasts[index] === 0) pack.models--;
  }
  pack.beasts = beasts;
}

export function destroy(state: State, unit: Unit, destroyer: number, play: Play): void {
  const { side, card } = unit;
  play.narrate?.(`${targetName(unit)} ${isWaiting(unit) ? 'sinks with its ship' : 'is destroyed'}`, {
    target: unit.id,
  });
  remove(state, unit);
  play.emit.losses(card.cost, side, card.name);
  if (!isArmy(side)) return;
  state.kills[destroyer] += card.cost;
  play.emit.kills(card.cost, destroyer);
  if (card.role !== 'ship') state.survivors[side]--;
  else for (const passenger of state.forces[side].filter(isWaiting)) destroy(state, passenger, destroyer, play);
}

export function destroyPortal(state: State, portal: Unit, army: number, means: 'fire' | 'crates', play: Play): void {
  play.narrate?.('the portal is destroyed', { side: army, target: portal.id });
  remove(state, portal);
  state.portal.running = false;
  state.portal.destroyedBy = army;
  play.emit.portal(1, army, means);
}
