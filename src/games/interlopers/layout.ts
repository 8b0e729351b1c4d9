import { type Figure, rubbleOf, type State } from './state.ts';

/** Off the field. */
const NOWHERE = 1000;

/** A record of where the figures and buildings stood, to tell whether what was worked out from them still holds. */
export class Layout {
  private places = new Float64Array(0);
  private combatants = 0;
  private rubble = 0;

  /** Takes the record again, and tells whether it differs from the last. */
  update(state: State): boolean {
    const { combatants, interlopers } = state;
    const size = 2 * (combatants.length + interlopers.length);
    const rubble = rubbleOf(state);
    const isAlike = size === this.places.length && combatants.length === this.combatants && rubble === this.rubble;
    if (size !== this.places.length) this.places = new Float64Array(size);
    this.combatants = combatants.length;
    this.rubble = rubble;
    const combatantsMoved = this.note(combatants);
    const interlopersMoved = this.note(interlopers);
    return !isAlike || combatantsMoved || interlopersMoved;
  }

  private note(figures: readonly Figure[]): boolean {
    const { places } = this;
    let moved = false;
    for (let i = 0; i < figures.length; i++) {
      const { id, fielded, at } = figures[i];
      const x = fielded ? at.x : NOWHERE;
      moved ||= places[2 * id] !== x || places[2 * id + 1] !== at.y;
      places[2 * id] = x;
      places[2 * id + 1] = at.y;
    }
    return moved;
  }
}
