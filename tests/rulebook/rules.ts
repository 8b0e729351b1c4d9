import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { stringify } from 'yaml';
import { valuesOf } from '../../src/engine/resolve-params.ts';
import { readRulebook } from '../../src/input/rulebook/load.ts';
import { AT_REST } from '../../src/rulebook/context.ts';
import { rulebookOf } from '../../src/rulebook/game.ts';
import { freshSquad } from '../../src/rulebook/model.ts';

/** Writes a rulebook, given as text or as data, into the current folder and reads it. */
export function read(rules, file = 'rules.yaml') {
  writeFileSync(file, typeof rules === 'string' ? rules : stringify({ rulebook: 'Test', ...rules }));
  return readRulebook(resolve(file));
}

export function compiled(rules, settings = {}) {
  const { game } = read(rules);
  return rulebookOf(game, valuesOf(game.params, settings)).rulebook;
}

export function oddsOf(rulebook, attacker, target, situation = {}) {
  const [from, to] = [attacker, target].map((name) => freshSquad(rulebook.unit(name)));
  return rulebook.odds(from, to, { ...AT_REST, ...situation });
}

/** One gun against a target that, unless it is given, cannot run out of wounds. */
export function duel({ attack, gun = {}, attacker = {}, target = { wounds: 10_000 }, ...rest }) {
  return {
    units: { A: { weapons: 'Gun', ...attacker }, B: target },
    weapons: { Gun: { range: 24, ...gun } },
    attack,
    ...rest,
  };
}

export const duelOdds = (parts, situation = {}) => oddsOf(compiled(duel(parts)), 'A', 'B', situation);

/** The lines of the error that a rulebook must end in. */
export function refusalOf(rules) {
  try {
    read(rules);
  } catch (error) {
    if (error.name === 'InputError') return error.message.split('\n');
    throw error;
  }
  throw new Error('The rulebook was accepted.');
}
