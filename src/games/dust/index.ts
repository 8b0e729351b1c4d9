import { defineGame } from '../../engine/index.ts';
import { kindOf } from './actions.ts';
import { assumptions } from './assumptions.ts';
import { resample } from './chits.ts';
import { copy } from './copy.ts';
import { actions, apply } from './decisions.ts';
import { evaluate } from './evaluate.ts';
import { HAZARDS, params, playersOf } from './params.ts';
import { describe, ending, scene } from './replay.ts';
import { agents } from './script/index.ts';
import { setup } from './setup.ts';
import { metrics, prepare } from './tables.ts';
import { validate } from './validate.ts';
import { finish, outcome, scoreOf } from './victory.ts';

export default defineGame({
  name: 'dust',
  description: 'Dust Tactics: Dimensional Trouble: two armies race for an alien portal on an island of monsters',
  params,
  metrics,
  assumptions,
  sides: (values) => playersOf(values).map(({ name, side }) => ({ name, spoiler: side === HAZARDS })),
  validate,
  prepare,
  setup,
  actor: (state) => state.player,
  actions,
  apply,
  outcome,
  finish,
  copy,
  resample,
  evaluate,
  agents,
  kind: kindOf,
  describe,
  ending,
  round: (state) => state.round,
  points(state, player, rules) {
    const side = rules.tables.sideOf[player];
    return side === HAZARDS ? 0 : scoreOf(state, side, rules);
  },
  scene,
});
