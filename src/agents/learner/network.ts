import type { Dice } from '../../engine/dice.ts';
import type { Action } from '../../engine/game.ts';
import { inputCount, type Layout } from './encoder.ts';

const HIDDEN = 32;
/** A unit that is off still passes this much, so that it can come back. */
const LEAK = 0.05;
const MEMORY = 0.99;

/** What a survey of the game fixes, before anything is learned. */
export interface Design {
  layout: Layout;
  /** By input: its usual value, and what makes its changes about 1. */
  centres: number[];
  scales: number[];
  /** The actions, and then the kinds of action, that have an output of their own. */
  actions: Action[];
  kinds: string[];
}

/** A learned player, as plain data. By `value` it tries each action and judges the result; by `policy` it picks at sight. */
export interface Model extends Design {
  method: 'value' | 'policy';
  /** See `pack`. */
  weights: string;
}

/** Outputs: the prospects, a correction to them for each side when it is to move and when not, the actions, the kinds. */
export function firstActionOutput({ layout }: Design): number {
  return 1 + 2 * layout.sides;
}

/** A row holds one weight for each hidden unit. There is one for each input, one for the bias and one for each output. */
export function rowCount(design: Design): number {
  return inputCount(design.layout) + 1 + firstActionOutput(design) + design.actions.length + design.kinds.length;
}

/** 32-bit numbers in base64, which is exact, and a third the size of decimals. */
export function pack(numbers: Float32Array): string {
  return Buffer.from(numbers.buffer, numbers.byteOffset, numbers.byteLength).toString('base64');
}

export function unpack(text: string): Float32Array {
  const bytes = Uint8Array.from(Buffer.from(text, 'base64'));
  return new Float32Array(bytes.buffer, 0, bytes.length >> 2);
}

/** Outputs start at zero, so that an untrained player has no tastes. */
export function firstWeights(design: Design, dice: Dice): Float32Array {
  const weights = new Float32Array(rowCount(design) * HIDDEN);
  const inputs = design.scales.length;
  const reach = 2 / Math.sqrt(inputs + 8);
  for (let i = 0; i < (inputs + 1) * HIDDEN; i++) weights[i] = reach * (dice.roll(2001) / 1001 - 1);
  return weights;
}

/** One hidden layer. Positions tried in turn differ in few inputs, so it adds only the changes since the last. */
export class Network {
  /** The last unit is always 1, and gives each output a bias. */
  readonly hidden = new Float64Array(HIDDEN);
  private readonly weights: Float32Array;
  private readonly centres: Float32Array;
  private readonly scales: Float32Array;
  private readonly last: Float32Array;
  private readonly sums = new Float64Array(HIDDEN);

  constructor(design: Design, weights: Float32Array) {
    this.weights = weights;
    this.centres = Float32Array.from(design.centres);
    this.scales = Float32Array.from(design.scales);
    this.last = this.centres.slice();
    this.reset();
  }

  /** Call before each game, so that no rounding is carried from the last, and after the weights change. */
  reset(): void {
    const bias = this.last.length * HIDDEN;
    this.last.set(this.centres);
    this.sums.set(this.weights.subarray(bias, bias + HIDDEN));
  }

  feed(inputs: Float32Array): void {
    const { weights, last, scales, sums, hidden } = this;
    for (let input = 0, count = inputs.length; input < count; input++) {
      if (inputs[input] === last[input]) continue;
      const change = (inputs[input] - last[input]) * scales[input];
      last[input] = inputs[input];
      for (let unit = 0, at = input * HIDDEN; unit < HIDDEN; unit += 4, at += 4) {
        sums[unit] += change * weights[at];
        sums[unit + 1] += change * weights[at + 1];
        sums[unit + 2] += change * weights[at + 2];
        sums[unit + 3] += change * weights[at + 3];
      }
    }
    // The same as a test of the sign, which the processor could not predict.
    for (let unit = 0; unit < HIDDEN; unit++) {
      hidden[unit] = ((1 + LEAK) / 2) * sums[unit] + ((1 - LEAK) / 2) * Math.abs(sums[unit]);
    }
    hidden[HIDDEN - 1] = 1;
  }

  output(index: number): number {
    const { weights, hidden } = this;
    const start = (this.last.length + 1 + index) * HIDDEN;
    let sum = 0;
    for (let unit = 0; unit < HIDDEN; unit++) sum += hidden[unit] * weights[start + unit];
    return sum;
  }
}

/** Gathers the gradient over many positions, and steps along it by RMSProp, with one step size for each row. */
export class Gradient {
  private readonly weights: Float32Array;
  private readonly squares: Float32Array;
  private readonly centres: Float32Array;
  private readonly scales: Float32Array;
  private readonly totals: Float32Array;
  private readonly back = new Float64Array(HIDDEN);

  /** Changes `weights`, and `squares`: the running mean square of each row's gradient. */
  constructor(design: Design, weights: Float32Array, squares: Float32Array) {
    this.weights = weights;
    this.squares = squares;
    this.centres = Float32Array.from(design.centres);
    this.scales = Float32Array.from(design.scales);
    this.totals = new Float32Array(weights.length);
  }

  /** Asks for an output to rise by `amount`, in a position whose hidden units were `hidden`. */
  raise(output: number, amount: number, hidden: Float64Array): void {
    const { weights, totals, back } = this;
    const start = (this.centres.length + 1 + output) * HIDDEN;
    for (let unit = 0; unit < HIDDEN; unit++) {
      totals[start + unit] += amount * hidden[unit];
      back[unit] += amount * weights[start + unit];
    }
  }

  /** Passes all that was asked of one position back to its inputs. */
  passBack(inputs: Float32Array, hidden: Float64Array): void {
    const { totals, back, centres, scales } = this;
    for (let unit = 0; unit < HIDDEN; unit++) if (hidden[unit] < 0) back[unit] *= LEAK;
    back[HIDDEN - 1] = 0;
    for (let input = 0; input <= inputs.length; input++) {
      const size = input === inputs.length ? 1 : (inputs[input] - centres[input]) * scales[input];
      if (size === 0) continue;
      for (let unit = 0, at = input * HIDDEN; unit < HIDDEN; unit += 4, at += 4) {
        totals[at] += size * back[unit];
        totals[at + 1] += size * back[unit + 1];
        totals[at + 2] += size * back[unit + 2];
        totals[at + 3] += size * back[unit + 3];
      }
    }
    back.fill(0);
  }

  step(rate: number): void {
    const { weights, totals, squares } = this;
    for (let row = 0, start = 0; row < squares.length; row++, start += HIDDEN) {
      let square = 0;
      for (let at = start; at < start + HIDDEN; at++) square += (totals[at] * totals[at]) / HIDDEN;
      if (!(square > 0 && square < Infinity)) continue;
      squares[row] = squares[row] === 0 ? square : MEMORY * squares[row] + (1 - MEMORY) * square;
      const size = rate / (Math.sqrt(squares[row]) + 1e-6);
      for (let at = start; at < start + HIDDEN; at++) weights[at] += size * totals[at];
    }
    totals.fill(0);
  }
}
