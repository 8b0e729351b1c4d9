import type { Assumption } from '../../engine/index.ts';

export const assumptions: Assumption[] = [
  {
    origin: 'invented',
    text: 'Only the Interceptor expansion is published. The base game is a reconstruction, and results describe it, not the boxed game.',
  },
  { origin: 'invented', text: 'The maps are ours. The sides start on fixed cells along the top and bottom edges.' },
  { origin: 'interpreted', text: "A card's disc is its endurance, and the spare disc shows which unit acts next." },
  {
    origin: 'invented',
    text: 'Sides take turns to activate one unit. It spends movement points, then may fire once or repair once.',
  },
  { origin: 'interpreted', text: 'Units have no facing, and unspent movement points are lost.' },
  {
    origin: 'interpreted',
    text: 'Ground units cannot enter pools or destroyed floor. No unit passes through another of its own layer.',
  },
  { origin: 'invented', text: "No diagonal step or collision may cut a wall's corner." },
  { origin: 'interpreted', text: 'A slice needs no roll, targets only enemies, and needs no move before it.' },
  { origin: 'invented', text: 'A collision costs a step; the mover stays put and loses its other movement points.' },
  {
    origin: 'invented',
    text: "A shot rolls a die per cell of range and reads the lowest as damage, so a tank's cap is the highest face.",
  },
  { origin: 'invented', text: 'Only walls block sight. Units in the same cell cannot fire at each other.' },
  { origin: 'invented', text: 'A miss lands on one of the nine cells centred on its target, and may hurt any side.' },
  { origin: 'invented', text: "Collateral on empty floor destroys it, and so does a ground unit's death." },
  { origin: 'invented', text: 'A pool serves its eight neighbours, and never runs out.' },
  {
    origin: 'invented',
    text: 'A side with no units loses. At the round limit, the larger share of starting endurance wins.',
  },
  { origin: 'interpreted', text: 'A force may hold more than the three interceptors in the box.' },
  { origin: 'omitted', text: 'Any advanced rule other than lock, collateral and collisions, and the Terrain Pack.' },
];
