import { describe, expect, test } from 'vitest';
import { enemyPhase } from '../../../src/games/quest/enemy-phase.ts';
import { NONE } from '../../../src/games/quest/state.ts';
import { cardOf, placeOf, position } from './position.ts';

const [A, B] = [0, 1];
const PAIR = [
  ['sergeant', 1, 1],
  ['gunner', 0, 1],
];
const FOUR = [
  ['sergeant', 1, 1],
  ['gunner', 1, 2],
  ['scout', 0, 1],
  ['medic', 0, 2],
];
const bothRows = (x, target) => [
  [x, 1, target],
  [x, 2, target],
];

function ambush(settings, layout = 'CC', party = PAIR, foes = []) {
  const game = position(layout, party, foes, settings);
  game.draw('test');
  return game;
}

const shares = ({ state }) =>
  state.warriors.map(({ seat }) => state.enemies.filter(({ target }) => target === seat).length);

describe('the worked examples', () => {
  test('varied ranges: the Gretchin takes the closest warrior, which leaves the Guardsman the furthest', () => {
    const game = ambush(cardOf('guardsman', 1, 'gretchin', 1));
    expect([game.placing(), game.pairs()]).toEqual(['gretchin', bothRows(7, A)]);
    game.place(7, 1, A);
    expect([game.placing(), game.pairs()]).toEqual(['guardsman', bothRows(11, B)]);
    game.place(11, 2, B);
    expect(game.emitted('distance')).toEqual([
      [6, undefined, 'gretchin'],
      [10, undefined, 'guardsman'],
    ]);
    expect(game.emitted('choices').map(([pairs]) => pairs)).toEqual([2, 2]);
  });

  test('same range: the second Gretchin comes closer, to reach the second warrior', () => {
    const game = ambush(cardOf('gretchin', 2));
    expect(game.pairs()).toEqual(bothRows(7, A));
    game.place(7, 1, A);
    expect(game.pairs()).toEqual(bothRows(6, B));
  });

  test('no guns: each is a full move from the nearest warrior, and engages its own in the next Enemy phase', () => {
    const game = ambush({ ...cardOf('genestealer', 1, 'poxwalker', 1), 'enemies.genestealer.attacks': 1 });
    const eitherWarrior = [1, 2].flatMap((y) => [A, B].map((target) => [4, y, target]));
    expect([game.placing(), game.pairs()]).toEqual(['poxwalker', eitherWarrior]);
    game.place(4, 1, A);
    expect([game.placing(), game.pairs()]).toEqual(['genestealer', bothRows(7, B)]);
    game.place(7, 1, B);

    const [firstSquare, hit, damage] = [1, 6, 6];
    game.withRolls([firstSquare, hit, damage, hit, damage], (play) => enemyPhase(game.state, play));
    expect(game.state.enemies.map(({ square }) => placeOf(square))).toEqual([
      [2, 1],
      [1, 2],
    ]);
    expect(game.emitted('taken').map(([, side]) => side)).toEqual([A, B]);
  });
});

describe('who places', () => {
  function placers(settings, groups, prepare = (_game) => {}) {
    const game = position('CC', FOUR, [], { ...cardOf('gretchin', 2), ...settings });
    prepare(game);
    for (let group = 0; group < groups; group++) {
      game.draw('test');
      game.placeAll();
    }
    return game.emitted('choices').map(([, side]) => side);
  }

  test('enemies appear before any warrior can act, and a player decides where', () => {
    const game = ambush(cardOf('gretchin'));
    expect(game.kinds()).toEqual(['place']);
    game.placeAll();
    expect([game.actor(), game.kinds()]).toEqual([A, ['move', 'stay']]);
  });

  test('the leader places the whole first group, and each later one passes to the right', () => {
    expect(placers({}, 5)).toEqual([0, 0, 1, 1, 2, 2, 3, 3, 0, 0]);
  });

  test('the placer decides out of turn', () => {
    const game = ambush(cardOf('gretchin'));
    game.placeAll();
    game.draw('test');
    expect(game.actor()).toBe(B);
  });

  test('a dead warrior still places', () => {
    const kill = ({ state }) => Object.assign(state.warriors[1], { wounds: 0, square: NONE });
    expect(placers({}, 2, kill)).toEqual([0, 0, 1, 1]);
  });

  test('a card with no enemies does not pass the duty on', () => {
    expect(placers({}, 1, (game) => game.draw('quiet'))).toEqual([0, 0]);
  });

  test('without `rotate` the leader always places', () => {
    expect(placers({ rotate: false }, 3)).toEqual([0, 0, 0, 0, 0, 0]);
  });
});

describe('One-on-One', () => {
  test.each([1, 3, 4, 7, 12])('%i enemies are shared as equally as they can be', (count) => {
    const game = ambush(cardOf('guardsman', count), 'CC', FOUR);
    game.placeAll();
    const expected = [0, 1, 2, 3].map((rank) => Math.floor((count + rank) / 4));
    expect(shares(game).sort()).toEqual(expected);
  });

  test('a warrior who is down gets none', () => {
    const game = ambush(cardOf('guardsman', 2), 'CC', [PAIR[0], ['gunner', 0, 1, 0]]);
    game.placeAll();
    expect(shares(game)).toEqual([2, 0]);
  });

  test('each group is shared by itself, unless `share` is board', () => {
    const old = [['brute', 11, 1, A]];
    expect(ambush({ ...cardOf('gretchin'), share: 'board' }, 'CC', PAIR, old).pairs()).toEqual(bothRows(6, B));
    expect(ambush(cardOf('gretchin'), 'CC', PAIR, old).pairs()).toEqual(bothRows(7, A));
  });
});

describe('where', () => {
  const alone = (x, y = 1) => [['sergeant', x, y]];
  const columns = (game) => [...new Set(game.pairs().map(([x]) => x))];

  test('as far as range allows, on either flank', () => {
    expect(columns(ambush(cardOf('cultist'), 'CCC', alone(8)))).toEqual([4, 12]);
  });

  test('never more than a section away, whatever its range', () => {
    expect(columns(ambush(cardOf('guardsman'), 'CCC', alone(5)))).toEqual([11]);
    expect(columns(ambush({ ...cardOf('guardsman'), gloom: 2 }, 'CCC', alone(5)))).toEqual([17]);
    expect(columns(ambush({ ...cardOf('guardsman'), gloom: 0 }, 'CCC', alone(5)))).toEqual([0]);
  });

  test('the gloom also limits an enemy with no gun', () => {
    expect(columns(ambush({ ...cardOf('genestealer'), gloom: 0 }, 'CC', alone(5)))).toEqual([0]);
  });

  test('a shooter must see its target', () => {
    // From the corner beside the doorway, the wall hides all of the corridor but its first square across the way.
    const game = ambush({ ...cardOf('guardsman'), slack: 12 }, 'RC', alone(3, 0));
    expect(game.pairs().filter(([x]) => x > 3)).toEqual([
      [4, 1, A],
      [4, 2, A],
      [5, 2, A],
    ]);
  });

  test('with `meleeFrom: target`, an enemy with no gun is a full move from its own warrior', () => {
    const game = ambush({ ...cardOf('genestealer', 1, 'poxwalker', 1), meleeFrom: 'target' });
    expect(columns(game)).toEqual([4]);
    game.place(4, 1, A);
    expect(game.pairs()).toEqual(bothRows(6, B));
  });

  test('an enemy with no gun keeps its full move from the party, on the flank from which it can reach its warrior', () => {
    const spread = [
      ['sergeant', 10, 1],
      ['gunner', 6, 1],
    ];
    const game = ambush(cardOf('poxwalker', 2), 'CCC', spread);
    expect(game.pairs()).toEqual([...bothRows(3, B), ...bothRows(13, A)]);
  });

  test('`order: longest` places the longer reach first', () => {
    expect(ambush({ ...cardOf('gretchin', 1, 'guardsman', 1), order: 'longest' }).placing()).toBe('guardsman');
  });

  test('`slack` widens the choice, and `placement: adjacent` turns it round', () => {
    expect(columns(ambush({ ...cardOf('gretchin'), slack: 2 }))).toEqual([5, 6, 7]);
    expect(ambush({ ...cardOf('gretchin'), placement: 'adjacent' }, 'CC', alone(0)).pairs()).toEqual([
      [0, 2, A],
      ...bothRows(1, A),
    ]);
  });

  test('with no room in reach, an enemy goes as near as it can', () => {
    const crowd = [0, 1, 2, 3].flatMap((x) => [1, 2].map((y) => ['brute', x, y])).slice(1);
    expect(ambush(cardOf('poxwalker'), 'CC', alone(0), crowd).pairs()).toEqual(bothRows(4, A));
  });

  test('with no room at all it waits, and its placer tries again after the Enemy phase', () => {
    const settings = { ...cardOf('gretchin', 11), 'enemies.gretchin.s': 0, 'enemies.gretchin.gun': 0 };
    const game = position('C', PAIR, [], settings);
    game.state.groupsMet = 1;
    game.draw('test');
    game.placeAll();
    expect(game.state.enemies.map(({ square }) => square === NONE)).toEqual([...Array(10).fill(false), true]);

    game.state.enemies.splice(0, 10);
    game.playFrom('enemies');
    expect([game.actor(), game.kinds()]).toEqual([B, ['place']]);
  });

  test('with `surprise`, a group attacks as soon as all of it is placed', () => {
    const game = ambush({ ...cardOf('gretchin', 2), surprise: true });
    game.place(7, 1, A);
    game.place(6, 1, B, [5, 6, 4]);
    expect([game.wounds(), game.actor()]).toEqual([[18, 20], A]);
  });
});
