/** Reads back a flat list of numbers, which crosses threads and JSON far faster than nested objects do. */
export class Cursor {
  private readonly numbers: readonly number[];
  private at = 0;

  constructor(numbers: readonly number[]) {
    this.numbers = numbers;
  }

  next(): number {
    return this.numbers[this.at++];
  }
}
