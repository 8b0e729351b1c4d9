import { appendFileSync, closeSync, openSync, readSync, statSync, truncateSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { GameLine } from './batch.ts';

/** Whose games a chunk holds: consecutive ones, starting at `from`. */
export interface ChunkName {
  book: string;
  variant: string;
  from: number;
}

export interface Chunk extends ChunkName {
  offset: number;
  size: number;
  checksum: number;
}

/** Keeps the lines of games.csv on disk as they arrive, to be read back in order. Memory holds only their index. */
export class Spool {
  readonly chunks: Chunk[] = [];
  private readonly file: string;
  private size = 0;

  constructor(file: string) {
    this.file = file;
  }

  /** Takes up the chunks of an earlier attempt, and drops whatever follows them. False if any is damaged. */
  restore(chunks: readonly Chunk[]): boolean {
    const exists = statSync(this.file, { throwIfNoEntry: false }) !== undefined;
    if (!chunks.every((chunk) => exists && crc32(this.bytes(chunk)) === chunk.checksum)) return false;
    for (const chunk of chunks) {
      this.chunks.push(chunk);
      this.size = chunk.offset + chunk.size;
    }
    if (exists) truncateSync(this.file, this.size);
    return true;
  }

  add(name: ChunkName, lines: readonly GameLine[]): void {
    const bytes = Buffer.from(JSON.stringify(lines));
    appendFileSync(this.file, bytes);
    this.chunks.push({ ...name, offset: this.size, size: bytes.length, checksum: crc32(bytes) });
    this.size += bytes.length;
  }

  /** By variant in the order given, then by game. */
  *read(book: string, variants: readonly string[]): Iterable<ChunkName & { lines: GameLine[] }> {
    const order = new Map(variants.map((name, index) => [name, index]));
    const rank = (chunk: Chunk) => order.get(chunk.variant) ?? 0;
    const chunks = this.chunks.filter((chunk) => chunk.book === book && order.has(chunk.variant));
    for (const chunk of chunks.sort((a, b) => rank(a) - rank(b) || a.from - b.from)) {
      yield { ...chunk, lines: JSON.parse(this.bytes(chunk).toString()) };
    }
  }

  private bytes({ offset, size }: Chunk): Buffer {
    const bytes = Buffer.alloc(size);
    const handle = openSync(this.file, 'r');
    try {
      readSync(handle, bytes, 0, size, offset);
    } finally {
      closeSync(handle);
    }
    return bytes;
  }
}
