import { defineGame } from '../../engine/index.ts';
import { kindOf } from './actions.ts';
import { assumptions } from './assumptions.ts';
import { actions, actor, apply } from './decisions.ts';
import { evaluate } from './evaluate.ts';
import { metrics } from './metrics.ts';
import { params, validate } from './params.ts';
import { describe, scene } from './replay.ts';
import { agents } from './script/index.ts';
import { setup } from './setup.ts';
import { prepare, sides } from './tables.ts';
import { finish, outcome } from './victory.ts';

export default defineGame({
  name: 'interlopers',
  description: 'Giant Monster Rampage and Atomic Super Humans with Interlopers: point-built rivals under neutral fire',
  params,
  metrics,
  assumptions,
  sides,
  validate,
  prepare,
  setup,
  actor,
  actions,
  apply,
  outcome,
  finish,
  evaluate,
  agents,
  kind: kindOf,
  describe,
  scene,
});
