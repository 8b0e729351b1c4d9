import { describe, expect, test } from 'vitest';
import { lead } from '../../../src/games/dust/actions.ts';
import dust from '../../../src/games/dust/index.ts';
import { ALLIES, AXIS, HAZARDS } from '../../../src/games/dust/params.ts';
import { beginRound } from '../../../src/games/dust/rounds.ts';
import { BLANK, HIT, hits, INITIATIVE, idleUntil, position } from './position.ts';

describe('the portal', () => {
  const ROLLS = { 'portal.rolls': 'separate' };
  const names = (units) => [...new Set(units.map(({ card }) => card.name))];

  function newRound(game, rolls) {
    game.withRolls(INITIATIVE, (play) => beginRound(game.state, play));
    game.apply(lead(HAZARDS), rolls);
    return game;
  }

  test('while it runs, a target brings a creature, which shows where the portal is', () => {
    const game = newRound(position({ hiddenPortal: true }, ROLLS), [HIT]);
    expect(names(game.subjects('arrive'))).toEqual(['utahraptors', 'rex', 'triceratops', 'ankylosaur', 'pterosaurs']);
    game.choose('arrive');
    expect([game.portal.hidden, names(game.subjects('activate'))]).toEqual([false, ['utahraptors']]);
  });

  test('aliens cannot be called in the first round', () => {
    const game = position({ monsters: [['rex', 3, 3]], turn: HAZARDS }, ROLLS);
    expect(game.kinds()).toEqual(['activate']);
  });

  test('from the second, a "+" brings one alien, which takes two actions at once', () => {
    const game = newRound(position({}, ROLLS), [BLANK]);
    game.choose('summon', [HIT]);
    expect(names(game.subjects('arrive'))).toEqual(['sentinels', 'tripod']);
    game.choose('arrive');
    expect([game.state.phase, game.state.activation.actionsLeft]).toEqual(['activation', 2]);
    game.choose('end');
    idleUntil(game, () => game.state.turn === HAZARDS || game.state.round === 3);
    expect(game.state.round).toBe(3);
  });

  test('a failed roll for aliens costs the turn', () => {
    const game = newRound(position({ monsters: [['rex', 3, 3]] }, ROLLS), [BLANK]);
    game.choose('summon', [BLANK]);
    expect(dust.actor(game.state)).toBe(ALLIES);
  });

  test('merged rolls have no free roll, and the paid one brings any hazard', () => {
    const game = newRound(position({}, { 'portal.rolls': 'merged' }), []);
    game.choose('summon', [HIT]);
    expect(names(game.subjects('arrive'))).toHaveLength(7);
  });

  test.each([true, false])('a shutdown needs a target and stops the rolls (offStopsAliens %s)', (stops) => {
    const game = position({ allies: [['joe', 4, 7]] }, { ...ROLLS, 'portal.offStopsAliens': stops });
    game.activate(game.allies[0]);
    game.choose('shutdown', [BLANK]);
    game.choose('shutdown', [HIT]);
    expect(game.emitted('portal')).toEqual([[1, ALLIES, 'shutdown']]);
    expect(newRound(game, []).kinds().includes('summon')).toBe(!stops);
  });

  test('only a unit at the machine may work it, and only as often as portal.tries allows', () => {
    const game = position({ allies: [['joe', 3, 7]] });
    game.activate(game.allies[0]);
    expect(game.kinds()).not.toContain('shutdown');
    const once = position({ allies: [['joe', 4, 7]] }, { 'portal.tries': 1 });
    once.activate(once.allies[0]);
    once.choose('shutdown', [BLANK]);
    expect(once.kinds()).not.toContain('shutdown');
  });

  test('four crates, set off on a target, destroy it', () => {
    const game = position({ allies: [['gunners', 4, 7]] });
    game.state.portal.pile = 3;
    game.activate(game.allies[0]);
    expect(game.kinds()).not.toContain('ignite');
    game.choose('stack');
    game.choose('ignite', [BLANK]);
    idleUntil(game, () => game.state.round === 2 && game.kinds().includes('ignite'));
    game.choose('ignite', [HIT]);
    expect([game.allies[0].crates, game.portal.gone]).toEqual([0, true]);
    expect(game.emitted('portal')).toEqual([[1, ALLIES, 'crates']]);
  });

  test('otherwise it has armour 7 and 12 strength', () => {
    const game = position({ allies: [['blackhawk', 3, 7]] });
    game.activate(game.allies[0]);
    game.choose('attack');
    game.aim(game.portal, hits(3));
    expect(game.portal.health).toBe(9);
  });

  test('a hit that kills does it only portal.skull damage', () => {
    const game = position({ allies: [['hotDog', 3, 7]] }, { 'portal.skull': 5 });
    game.activate(game.allies[0]);
    game.choose('attack');
    game.aim(game.portal, [HIT]);
    expect(game.portal.health).toBe(7);
  });
});

describe('victory', () => {
  const DEPOSITS = [1, 2, 3, 4].map((x) => [x, 3]);
  const holding = (count) => DEPOSITS.slice(0, count).map(([x, y]) => ['gunners', x, y]);

  function ending(layout, settings = {}, change = (_game) => {}) {
    const game = position({ deposits: DEPOSITS, ...layout }, { rounds: 1, ...settings });
    change(game);
    idleUntil(game, () => false);
    const { result, sides, reason } = game.outcome();
    return [result, ...sides, reason];
  }

  test.each([
    [1, 'marginal'],
    [2, 'substantive'],
    [3, 'substantive'],
    [4, 'decisive'],
  ])('a lead of %i deposits is %s', (count, grade) => {
    expect(ending({ allies: holding(count) })).toEqual(['win', ALLIES, grade]);
  });

  test('a smaller lead is a draw, which hazards lose', () => {
    expect(ending({ allies: holding(1) }, { 'vp.crystal': 24 })).toEqual(['draw', ALLIES, AXIS, 'draw']);
  });

  test('the artifact scores 100 for the only army beside it', () => {
    const axis = [['lara', 6, 7]];
    expect(ending({ axis })).toEqual(['win', AXIS, 'decisive']);
    expect(ending({ axis, allies: holding(1) })).toEqual(['win', AXIS, 'substantive']);
    expect(ending({ axis, allies: [['joe', 4, 7]] })[0]).toBe('draw');
    expect(ending({ axis, monsters: [['rex', 4, 7]] }, { hazardsContest: true })[0]).toBe('draw');
  });

  test('destroying it scores the share in vp.destroy', () => {
    const destroyed = ({ state }) => Object.assign(state.portal, { destroyedBy: AXIS });
    expect(ending({}, {}, destroyed)).toEqual(['win', AXIS, 'decisive']);
    expect(ending({}, { 'vp.destroy': 0.5 }, destroyed)).toEqual(['win', AXIS, 'substantive']);
  });

  test.each([
    [{ lastArmyTakesAll: false }, [100, 0, 0, 0]],
    [{ 'vp.kill': 2 }, [100, 100, 0, 42]],
  ])('wiping out the enemy ends the game and secures the portal (%o)', (settings, points) => {
    const game = position({ allies: [['blackhawk', 9, 0]], deposits: DEPOSITS }, settings);
    game.activate(game.allies[0]);
    game.choose('attack');
    game.aim(game.axis[0], hits(4));
    expect(game.outcome()).toMatchObject({ sides: [ALLIES], reason: 'decisive' });
    dust.finish(game.state, game.play);
    expect(game.emitted('points').map(([amount]) => amount)).toEqual([...points, 0, 0, 0, 0]);
    expect([game.emitted('timeUp')[0][0], game.emitted('portalWins')[0][0]]).toEqual([0, 1]);
  });

  test('hazards win if both armies die together', () => {
    const game = position({ allies: [['rhino', 10, 0]] });
    game.allies[0].health = 1;
    game.activate(game.allies[0]);
    game.choose('attack');
    game.aim(game.axis[0], hits(5));
    expect(game.outcome()).toMatchObject({ result: 'win', sides: [HAZARDS] });
  });
});
