// A small skirmish, to turn into your own game. Units take turns to attack or to aim, until one army is gone.
// After each change: evenkeel check balance.yaml
import { choice, defineGame, draw, force, int, metric, table, win } from 'evenkeel';

interface Unit {
  name: string;
  side: number;
  health: number;
  hasActed: boolean;
  isAiming: boolean;
}

/** All that changes in play goes here, as plain data. */
interface State {
  units: Unit[];
  /** The index of the unit that acts now. */
  active: number;
  round: number;
}

/** An action is a string or a whole number. This one names its target by index. */
type Action = 'aim' | `attack ${number}`;

const targetOf = (action: Action) => Number(action.split(' ')[1]);
const living = (state: State, side: number) => state.units.filter((unit) => unit.side === side && unit.health > 0);
const healthOf = (state: State, side: number) => living(state, side).reduce((total, unit) => total + unit.health, 0);

/** Gives the turn to this side's next unit, or else to the other's. False once every unit has acted. */
function activate(state: State, side: number): boolean {
  const next = [...living(state, side), ...living(state, 1 - side)].find((unit) => !unit.hasActed);
  if (next !== undefined) state.active = state.units.indexOf(next);
  return next !== undefined;
}

export default defineGame({
  name: 'skirmish',

  // An experiment can change any of these. `origin` tells the report how sure each rule is.
  params: {
    // The columns and their defaults. The experiments lay units.csv over this table, which adds the other units.
    units: table(
      {
        cost: int(20, { min: 0, doc: 'Points' }),
        health: int(4, { min: 1, doc: 'Hits that it can take' }),
        attacks: int(2, { min: 1, doc: 'Dice that it rolls' }),
        hitsOn: int(4, { min: 1, max: 6, doc: 'The least roll that hits' }),
      },
      { soldier: {} },
    ),
    red: force('units', { soldier: 5 }, { min: 1 }),
    blue: force('units', { soldier: 5 }, { min: 1 }),
    initiative: choice(['red', 'rolled'], { origin: 'invented', doc: 'Who acts first in each round' }),
    aimBonus: int(2, { min: 0, max: 10, origin: 'invented', doc: 'Extra dice for the attack after aiming' }),
    maxRounds: int(30, { min: 1, origin: 'invented', doc: 'Rounds before the game is a draw' }),
  },

  // What to count. The report gives each by side, and by subject where there is one.
  metrics: { damage: metric('Health lost to one attack'), rounds: metric('Rounds played') },

  // Everywhere else, a side is an index into this list.
  sides: () => ['red', 'blue'],

  setup({ params, dice }): State {
    const muster = (army: string[], side: number) =>
      army.map((name) => ({ name, side, health: params.units[name].health, hasActed: false, isAiming: false }));
    const state = { units: [...muster(params.red, 0), ...muster(params.blue, 1)], active: 0, round: 1 };
    activate(state, params.initiative === 'red' ? 0 : dice.stream('initiative').pick([0, 1]));
    return state;
  },

  // Who decides now, and among what. Neither may change the state.
  actor: (state) => state.units[state.active].side,
  actions(state): Action[] {
    const { side, isAiming } = state.units[state.active];
    const attacks = living(state, 1 - side).map((enemy): Action => `attack ${state.units.indexOf(enemy)}`);
    return isAiming ? attacks : [...attacks, 'aim'];
  },

  // Changes the state, up to the next decision. All chance comes from `dice`: never use Math.random.
  apply(state, action, { params, dice, emit }) {
    const unit = state.units[state.active];
    if (action !== 'aim') {
      const { attacks, hitsOn } = params.units[unit.name];
      // With a stream for each side, two variants meet much the same luck, and fewer games tell them apart.
      const luck = dice.stream('attack', unit.side);
      const rolls = Array.from({ length: attacks + (unit.isAiming ? params.aimBonus : 0) }, () => luck.roll(6));
      const target = state.units[targetOf(action)];
      const damage = Math.min(target.health, rolls.filter((roll) => roll >= hitsOn).length);
      target.health -= damage;
      emit.damage(damage, unit.side, unit.name);
    }
    unit.isAiming = action === 'aim';
    unit.hasActed = true;

    if (healthOf(state, 1 - unit.side) === 0 || activate(state, 1 - unit.side)) return;
    state.round++;
    for (const rested of state.units) rested.hasActed = false;
    activate(state, params.initiative === 'red' ? 0 : dice.stream('initiative').pick([0, 1]));
  },

  // Undefined while play goes on.
  outcome(state, { params }) {
    if (healthOf(state, 1) === 0) return win(0, 'wiped out');
    if (healthOf(state, 0) === 0) return win(1, 'wiped out');
    return state.round > params.maxRounds ? draw('time') : undefined;
  },

  // The rest is optional.
  finish: (state, { params, emit }) => emit.rounds(Math.min(state.round, params.maxRounds)),
  evaluate: (state, side) => healthOf(state, side) / (healthOf(state, 0) + healthOf(state, 1)),
  kind: (action) => action.split(' ')[0],
  describe(state, action) {
    const { name } = state.units[state.active];
    if (action === 'aim') return `${name} aims`;
    const target = state.units[targetOf(action)];
    return `${name} attacks ${target.name} (health ${target.health})`;
  },

  // Scripted players. The first is the default. A result is only as good as the play behind it.
  agents: {
    sensible(state, actions, { params }) {
      // Aiming gives up one attack, so it pays only if it adds more dice than that.
      const pays = params.aimBonus > params.units[state.units[state.active].name].attacks;
      const attacks = actions.filter((action) => action !== 'aim');
      if (actions.includes('aim') && (pays || attacks.length === 0)) return 'aim';

      const urgency = (action: Action) => {
        const { name, health } = state.units[targetOf(action)];
        return (params.units[name].attacks * (7 - params.units[name].hitsOn)) / health;
      };
      return attacks.reduce((best, action) => (urgency(action) > urgency(best) ? action : best));
    },
  },
});
