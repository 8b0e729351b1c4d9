import type { State } from './state.ts';

/** Off the field. */
const NOWHERE = 1000;

/** A record of where the figures and buildings stood, to tell whether what was worked out from them still holds. */
export class Layout {
  private readonly numbers: number[] = [];
  private count = 0;
  private changed = false;

  /** Takes the record again, and tells whether it differs from the last. */
  update({ combatants, interlopers, sections }: State): boolean {
    this.count = 0;
    this.changed = false;
    this.note(combatants.length);
    this.note(interlopers.length);
    for (const { fielded, at } of combatants) this.notePlace(fielded, at.x, at.y);
    for (const { fielded, at } of interlopers) this.notePlace(fielded, at.x, at.y);
    for (const standing of sections) this.note(standing);
    return this.changed;
  }

  private notePlace(fielded: boolean, x: number, y: number): void {
    this.note(fielded ? x : NOWHERE);
    this.note(y);
  }

  private note(value: number): void {
    if (this.numbers[this.count] !== value) {
      this.numbers[this.count] = value;
      this.changed = true;
    }
    this.count++;
  }
}
