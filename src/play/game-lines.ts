import { appendFileSync, closeSync, existsSync, openSync, readSync, statSync, truncateSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { GameLine } from './batch.ts';

/** Whose games a chunk holds: consecutive ones, starting at `from`. */
export interface ChunkName {
  scope: string;
  variant: string;
  from: number;
}

interface Chunk extends ChunkName {
  /** Where its lines are in the file. */
  offset: number;
  size: number;
}

/** A chunk is its body's length and checksum, and then the body: its name, a line end, and its lines. */
const HEADER_BYTES = 8;

/** Keeps the lines of games.csv on disk as they arrive, to be read back in order. Memory holds only their index. */
export class GameLines {
  /** In bytes. */
  size = 0;
  private chunks: Chunk[] = [];
  private readonly file: string;

  constructor(file: string) {
    this.file = file;
  }

  /** Takes up the chunks of an earlier attempt, as far as the first that is damaged. */
  restore(): void {
    const end = statSync(this.file, { throwIfNoEntry: false })?.size ?? 0;
    while (this.size + HEADER_BYTES < end) {
      const header = this.bytes(this.size, HEADER_BYTES);
      const length = header.readUInt32LE(0);
      if (length === 0 || this.size + HEADER_BYTES + length > end) return;
      const body = this.bytes(this.size + HEADER_BYTES, length);
      if (crc32(body) !== header.readUInt32LE(4)) return;
      this.index(body);
    }
  }

  /** Drops all that was added since it had this size. */
  rewind(size: number): void {
    this.chunks = this.chunks.filter(({ offset }) => offset < size);
    this.size = size;
    if (existsSync(this.file)) truncateSync(this.file, size);
  }

  add(name: ChunkName, lines: string): void {
    const body = Buffer.from(`${JSON.stringify(name)}\n${lines}`);
    const header = Buffer.alloc(HEADER_BYTES);
    header.writeUInt32LE(body.length, 0);
    header.writeUInt32LE(crc32(body), 4);
    appendFileSync(this.file, Buffer.concat([header, body]));
    this.index(body);
  }

  /** By variant in the order given, then by game. */
  *read(scope: string, variants: readonly string[]): Iterable<ChunkName & { lines: GameLine[] }> {
    const order = new Map(variants.map((name, index) => [name, index]));
    const rank = (chunk: Chunk) => order.get(chunk.variant) ?? 0;
    const chunks = this.chunks.filter((chunk) => chunk.scope === scope && order.has(chunk.variant));
    for (const chunk of chunks.sort((a, b) => rank(a) - rank(b) || a.from - b.from)) {
      yield { ...chunk, lines: JSON.parse(this.bytes(chunk.offset, chunk.size).toString()) };
    }
  }

  private index(body: Buffer): void {
    const linesStart = body.indexOf('\n') + 1;
    const name: ChunkName = JSON.parse(body.toString('utf8', 0, linesStart));
    this.chunks.push({ ...name, offset: this.size + HEADER_BYTES + linesStart, size: body.length - linesStart });
    this.size += HEADER_BYTES + body.length;
  }

  private bytes(offset: number, size: number): Buffer {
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
