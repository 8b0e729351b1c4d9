import { type Fixtures, isReference } from './copy-fixtures.ts';
import { numbers, type Shape, shapeOf } from './copy-shapes.ts';

interface Part {
  readonly item: object;
  readonly shape: Shape;
  /** The index of the part in which it was first found, and the slot there. */
  readonly owner: number;
  readonly slot: number;
  readonly contents: readonly unknown[];
  readonly links: number[];
  references: number;
}

/**
 * A survey of one state: its objects, and which points at which. It holds for as long as only primitives change.
 * Building never writes into an object that play has had, since play may have reshaped it or swapped it for a shared
 * one. Only typed arrays, which keep their shape and are slow to make, are reused.
 */
export class Blueprint {
  private readonly state: unknown;
  private readonly parts: Part[] = [];
  private readonly linked: number[] = [];
  private readonly items: object[] = [];
  /** Where each run of parts of one shape ends. */
  private readonly runEnds: number[] = [];
  private copies: object[] = [];

  constructor(state: unknown, fixtures: Fixtures) {
    this.state = state;
    if (!isReference(state)) return;
    const isFixture = fixtures.tester();
    const indices = new Map([[state, this.add(state, -1, 0)]]);
    for (let index = 0; index < this.parts.length; index++) {
      const part = this.parts[index];
      for (let slot = 0; slot < part.contents.length; slot++) {
        const value = part.contents[slot];
        if (typeof value === 'number' || !isReference(value)) continue;
        part.references++;
        if (isFixture(value)) continue;
        let target = indices.get(value);
        if (target === undefined) {
          target = this.add(value, index, slot);
          indices.set(value, target);
        }
        part.links.push(slot, target);
      }
      if (part.links.length > 0) this.linked.push(index);
      if (this.parts[index + 1]?.shape !== part.shape) this.runEnds.push(index + 1);
      this.items.push(part.item);
    }
    this.refuseOverlaps();
  }

  fits(state: unknown): boolean {
    if (state !== this.state) return false;
    const { parts } = this;
    for (let index = 0; index < parts.length; index++) {
      const { shape, item, contents, references } = parts[index];
      if (!shape.fits(item, contents, references)) return false;
    }
    return true;
  }

  /** A copy of the state as it is now. `isLastSpare` says that the last one built is no longer needed. */
  build(isLastSpare: boolean): unknown {
    const { parts, linked, items, runEnds } = this;
    if (parts.length === 0) return this.state;
    const spares = this.copies;
    // A new list each time: storing young objects in an old one costs the garbage collector more.
    const copies = items.slice();
    this.copies = copies;
    for (let run = 0, start = 0; run < runEnds.length; start = runEnds[run++]) {
      const { shape } = parts[start];
      const end = runEnds[run];
      if (shape.copyRun !== undefined) shape.copyRun(items, copies, start, end);
      else for (let i = start; i < end; i++) copies[i] = shape.copy(items[i], isLastSpare ? spares[i] : undefined);
    }
    for (let i = 0; i < linked.length; i++) {
      const { shape, links } = parts[linked[i]];
      shape.link(copies[linked[i]], links, copies);
    }
    return copies[0];
  }

  private add(item: object, owner: number, slot: number): number {
    const shape = shapeOf(item);
    if (typeof shape === 'string') throw this.refusal(owner, slot, shape);
    return this.parts.push({ item, shape, owner, slot, contents: shape.contents(item), links: [], references: 0 }) - 1;
  }

  /** Typed arrays over the same bytes would come apart in a copy. */
  private refuseOverlaps(): void {
    const views = this.parts.filter(({ shape }) => shape === numbers);
    if (views.length < 2) return;
    const byBuffer = new Map<ArrayBufferLike, Part[]>();
    for (const part of views) {
      const view = part.item as Uint8Array;
      const others = byBuffer.get(view.buffer) ?? [];
      const other = others.find(({ item }) => overlap(item as Uint8Array, view));
      if (other !== undefined) {
        throw this.refusal(part.owner, part.slot, `a view of the same bytes as ${this.path(other.owner, other.slot)}`);
      }
      byBuffer.set(view.buffer, [...others, part]);
    }
  }

  private refusal(owner: number, slot: number, what: string): Error {
    return new TypeError(
      `The state cannot be copied: ${this.path(owner, slot)} is ${what}. Keep plain data in the state, and what never changes in tables`,
    );
  }

  private path(owner: number, slot: number): string {
    if (owner < 0) return 'state';
    const part = this.parts[owner];
    return this.path(part.owner, part.slot) + part.shape.label(part.item, slot);
  }
}

function overlap(a: Uint8Array, b: Uint8Array): boolean {
  return a.byteOffset < b.byteOffset + b.byteLength && b.byteOffset < a.byteOffset + a.byteLength;
}
