// Connect Four with no framework, tuned by hand: the yardstick, and the search that mcts is set against.

/** Columns of 7 cells, the top one always empty, inside a margin: a line can be followed with no test for the edge. */
const STRIDE = 7;
const MARGIN = 8;
const CELLS = 2 * MARGIN + 7 * STRIDE;
const DRAW = 0;

let luck = 1;

function below(count) {
  luck ^= luck << 13;
  luck ^= luck >>> 17;
  luck ^= luck << 5;
  return ((luck >>> 16) * count) >>> 16;
}

const cells = new Int8Array(CELLS);
const heights = new Int8Array(7);
const open = new Int8Array(7);
let openCount = 0;
let discs = 0;

function clear() {
  cells.fill(0);
  for (let column = 0; column < 7; column++) {
    heights[column] = 0;
    open[column] = column;
  }
  openCount = 7;
  discs = 0;
}

function isLine(at, step, side) {
  let length = 1;
  for (let cell = at + step; cells[cell] === side; cell += step) length++;
  for (let cell = at - step; cells[cell] === side; cell -= step) length++;
  return length >= 4;
}

/** Drops a disc in the open column at `index`. Gives the winner, 1 or 2, or `DRAW`, or −1 while play goes on. */
function drop(index) {
  const column = open[index];
  const side = (discs++ & 1) + 1;
  const at = MARGIN + column * STRIDE + heights[column]++;
  cells[at] = side;
  if (heights[column] === 6) open[index] = open[--openCount];
  if (isLine(at, 1, side) || isLine(at, STRIDE, side) || isLine(at, STRIDE - 1, side) || isLine(at, STRIDE + 1, side)) {
    return side;
  }
  return openCount === 0 ? DRAW : -1;
}

function playOut() {
  let result = -1;
  while (result < 0) result = drop(below(openCount));
  return result;
}

/** Gives the draws, the wins of each side and the discs played. */
export function randomGames(games) {
  const counts = [0, 0, 0, 0];
  luck = 1;
  for (let game = 0; game < games; game++) {
    clear();
    counts[playOut()]++;
    counts[3] += discs;
  }
  return counts;
}

/** Plain UCT from the empty board, `searches` times over. Gives how often each column was chosen. */
export function search(searches, iterations) {
  const room = 7 * (iterations + 1) + 1;
  const tree = {
    firstChild: new Int32Array(room),
    visits: new Float64Array(room),
    scores: new Float64Array(room),
    size: 0,
  };
  const path = new Int32Array(43);
  const chosen = [0, 0, 0, 0, 0, 0, 0];
  luck = 1;
  for (let count = 0; count < searches; count++) {
    for (const column of [tree.firstChild, tree.visits, tree.scores]) column.fill(0);
    tree.size = 1;
    for (let iteration = 0; iteration < iterations; iteration++) iterate(tree, path);
    const visits = tree.visits.subarray(1, 8);
    chosen[visits.indexOf(Math.max(...visits))]++;
  }
  return chosen;
}

function iterate(tree, path) {
  const { firstChild, visits, scores } = tree;
  clear();
  let depth = 0;
  let node = 0;
  let result = -1;
  do {
    if (firstChild[node] === 0) {
      firstChild[node] = tree.size;
      tree.size += openCount;
    }
    const index = bestChild(tree, node);
    node = firstChild[node] + index;
    path[depth++] = node;
    result = drop(index);
  } while (result < 0 && visits[node] > 0);
  if (result < 0) result = playOut();

  visits[0]++;
  for (let step = 0; step < depth; step++) {
    visits[path[step]]++;
    scores[path[step]] += result === DRAW ? 0.5 : Number(result === (step & 1) + 1);
  }
}

function bestChild({ firstChild, visits, scores }, node) {
  const first = firstChild[node];
  const curiosity = Math.log(visits[node]);
  let best = 0;
  let bestBound = -1;
  for (let index = 0; index < openCount; index++) {
    const tries = visits[first + index];
    if (tries === 0) return index;
    const bound = scores[first + index] / tries + Math.sqrt(curiosity / tries);
    if (bound > bestBound) {
      best = index;
      bestBound = bound;
    }
  }
  return best;
}
