// A small deck-builder. Each turn you draw a hand, spend its coins on one card, and discard the lot.
// Land scores points but does nothing in the hand, so the question is when to stop building and start scoring.
import { type Dice, defineGame, draw, force, int, metric, number, table, win } from 'evenkeel';

const params = {
  cards: table(
    {
      cost: int(0, { min: 0, doc: 'Coins needed to buy it' }),
      coins: int(0, { min: 0, doc: 'Coins that it gives in the hand' }),
      draws: int(0, { min: 0, doc: 'More cards that it draws' }),
      buys: int(0, { min: 0, doc: 'More cards that may be bought this turn' }),
      curses: int(0, { min: 0, doc: 'Weeds that each rival must take' }),
      worker: int(0, { min: 0, max: 1, doc: '1 if it is a worker. Only one worker is played each turn' }),
      points: int(0, { doc: 'Points at the end' }),
      stock: int(10, { min: 0, doc: 'Copies for sale' }),
    },
    {
      penny: { coins: 1, stock: 0 },
      shilling: { cost: 3, coins: 2, stock: 30 },
      crown: { cost: 6, coins: 3, stock: 30 },
      weed: { points: -1 },
      field: { cost: 2, points: 1, stock: 8 },
      farm: { cost: 5, points: 3, stock: 8 },
      manor: { cost: 8, points: 6, stock: 8 },
      carter: { cost: 4, draws: 3, worker: 1 },
      pedlar: { cost: 3, coins: 2, buys: 1, worker: 1 },
      hag: { cost: 5, draws: 2, curses: 1, worker: 1 },
      scholar: { cost: 5, draws: 2 },
      fair: { cost: 5, coins: 1, draws: 1, buys: 1 },
    },
  ),
  deck: force('cards', { penny: 7, field: 3 }, { doc: 'The cards that each player starts with' }),
  players: int(2, { min: 2, max: 4 }),
  bonus: {
    second: number(0, { min: 0, max: 1, doc: "The second player's chance of starting with an extra point" }),
    third: number(0, { min: 0, max: 1, doc: "The third player's chance of starting with an extra point" }),
    fourth: number(0, { min: 0, max: 1, doc: "The fourth player's chance of starting with an extra point" }),
  },
  hand: int(5, { min: 1, max: 10, doc: 'Cards drawn each turn' }),
  rounds: int(40, {
    min: 1,
    doc: 'The game ends after this round, or after the round in which the last manor is sold',
  }),
};

type Cards = typeof params.cards.default;

interface Player {
  /** Drawn from the end. */
  deck: string[];
  discards: string[];
  hand: string[];
  points: number;
}

function drawCard({ deck, discards, hand }: Player, dice: Dice): void {
  if (deck.length === 0) deck.push(...dice.shuffle(discards.splice(0)));
  const card = deck.pop();
  if (card !== undefined) hand.push(card);
}

export interface State {
  players: Player[];
  stock: Record<string, number>;
  round: number;
  turn: number;
  coins: number;
  buys: number;
  isOver: boolean;
}

function gain(state: State, side: number, name: string, cards: Cards): void {
  state.stock[name]--;
  state.players[side].discards.push(name);
  state.players[side].points += cards[name].points;
}

/** Draws a hand and plays it out. Of several workers, the most expensive one drawn so far is played. */
function startTurn(state: State, cards: Cards, size: number, dice: Dice): void {
  const player = state.players[state.turn];
  const ownDice = dice.stream('shuffle', state.turn);
  state.coins = 0;
  state.buys = 1;
  const playCard = ({ coins, buys, draws, curses }: Cards[string]) => {
    state.coins += coins;
    state.buys += buys;
    for (let i = 0; i < draws; i++) drawCard(player, ownDice);
    for (let i = 0; i < curses; i++) {
      for (let step = 1; step < state.players.length && state.stock.weed > 0; step++) {
        gain(state, (state.turn + step) % state.players.length, 'weed', cards);
      }
    }
  };
  for (let i = 0; i < size; i++) drawCard(player, ownDice);
  let worker: Cards[string] | undefined;
  let hasWorked = false;
  // The hand grows while it is played.
  for (let i = 0; i < player.hand.length; i++) {
    const card = cards[player.hand[i]];
    if (!card.worker) playCard(card);
    else if (worker === undefined || card.cost > worker.cost) worker = card;
    if (i === player.hand.length - 1 && worker !== undefined && !hasWorked) {
      hasWorked = true;
      playCard(worker);
    }
  }
}

export default defineGame({
  name: 'cards',
  description: 'A small deck-builder',
  params,
  metrics: { bought: metric('Cards bought') },
  sides: ({ players }) => ['first', 'second', 'third', 'fourth'].slice(0, players),
  prepare: ({ cards }) => ({ offers: Object.keys(cards).map((name) => ({ name, action: `buy ${name}` })) }),

  setup({ params: { cards, deck, players, bonus, hand }, dice }): State {
    const points = deck.reduce((sum, name) => sum + cards[name].points, 0);
    const state = {
      players: Array.from({ length: players }, () => ({ deck: [], discards: [...deck], hand: [], points })),
      stock: Object.fromEntries(Object.entries(cards).map(([name, card]) => [name, card.stock])),
      round: 1,
      turn: 0,
      coins: 0,
      buys: 0,
      isOver: false,
    };
    for (const [side, chance] of [0, bonus.second, bonus.third, bonus.fourth].slice(0, players).entries()) {
      if (chance > 0 && dice.stream('bonus', side).chance(chance)) state.players[side].points++;
    }
    startTurn(state, cards, hand, dice);
    return state;
  },

  actor: (state) => state.turn,

  actions(state, { params: { cards }, tables }) {
    const actions = ['pass'];
    for (const { name, action } of tables.offers) {
      if (name !== 'weed' && state.stock[name] > 0 && cards[name].cost <= state.coins) actions.push(action);
    }
    return actions;
  },

  apply(state, action, { params: { cards, hand, rounds }, dice, emit }) {
    if (action !== 'pass') {
      const name = action.slice('buy '.length);
      gain(state, state.turn, name, cards);
      emit.bought(1, state.turn, name);
      state.coins -= cards[name].cost;
      if (--state.buys > 0) return;
    }
    const player = state.players[state.turn];
    player.discards.push(...player.hand.splice(0));
    state.turn = (state.turn + 1) % state.players.length;
    if (state.turn === 0) {
      state.isOver = state.stock.manor === 0 || state.round === rounds;
      if (state.isOver) return;
      state.round++;
    }
    startTurn(state, cards, hand, dice);
  },

  outcome({ isOver, players, stock }) {
    if (!isOver) return undefined;
    const most = Math.max(...players.map(({ points }) => points));
    const leaders = [...players.keys()].filter((side) => players[side].points === most);
    const reason = stock.manor === 0 ? 'manors sold out' : 'last round';
    return leaders.length === 1 ? win(leaders, reason) : draw(leaders, reason);
  },

  // Everyone knows what is in each deck, but nobody knows its order. Sorting first forgets the true one.
  resample(state, _side, { dice }) {
    for (const { deck } of state.players) dice.shuffle(deck.sort());
  },

  round: (state) => state.round,
  points: (state, side) => state.players[side].points,
});
