import { appendFileSync, existsSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import type { Posting, Totals } from './ledger.ts';
import { type Chunk, Spool } from './spool.ts';

/** What a resumed run must share with the attempt before it. */
export interface RunIdentity {
  rules: string;
  experiment: string;
}

/** Work finished: games for the ledger, and the answers of whole stages. */
export interface Work {
  postings: Posting[];
  answers: Totals[][][];
}

interface Entry extends Work {
  chunks: Chunk[];
}

/** The journal is folded into one entry when it is this many times as long as when last folded. */
const FOLD_AT_GROWTH = 3;
const LEAST_FOLDED_BYTES = 16_384;

/**
 * A journal of finished work, one line for each batch. Every line carries a checksum and is consistent with those
 * before it, so whatever survives a crash or a full disk can be resumed from.
 */
export class Checkpoint {
  readonly spool: Spool;
  /** What the user should know about an earlier attempt. */
  readonly notes: string[] = [];
  private readonly file: string;
  private readonly spoolFile: string;
  private readonly identity: RunIdentity;
  private saved: Entry[] = [];
  private size = 0;
  private foldedSize = 0;
  private chunksSaved = 0;

  constructor(folder: string, identity: RunIdentity) {
    this.file = join(folder, 'checkpoint');
    this.spoolFile = join(folder, 'games');
    this.spool = new Spool(this.spoolFile);
    this.identity = identity;
    const objection = existsSync(this.file) ? this.restore() : undefined;
    if (objection !== undefined) this.notes.push(`${objection}, so the run starts afresh.`);
    if (this.size === 0) this.discard();
  }

  /** The work of earlier attempts, handed over once so that its memory can be freed. */
  takeSaved(): Work[] {
    return this.saved.splice(0);
  }

  /** `whole` gives all the work so far, this included. */
  save(work: Work, whole: () => Work): void {
    const { chunks } = this.spool;
    if (this.size > 0 && this.size < FOLD_AT_GROWTH * Math.max(this.foldedSize, LEAST_FOLDED_BYTES)) {
      const line = lineOf({ ...work, chunks: chunks.slice(this.chunksSaved) });
      appendFileSync(this.file, line);
      this.size += line.length;
    } else {
      const lines = Buffer.concat([lineOf(this.identity), lineOf({ ...whole(), chunks })]);
      writeFileSync(`${this.file}.new`, lines);
      renameSync(`${this.file}.new`, this.file);
      this.size = this.foldedSize = lines.length;
    }
    this.chunksSaved = chunks.length;
  }

  discard(): void {
    for (const file of [this.file, `${this.file}.new`, this.spoolFile]) rmSync(file, { force: true });
  }

  /** Gives the reason when nothing can be taken up. */
  private restore(): string | undefined {
    const bytes = readFileSync(this.file);
    const { values, size } = readLines(bytes);
    const [identity, ...entries] = values as [RunIdentity | undefined, ...Entry[]];
    const damaged = 'The checkpoint of the unfinished run is damaged';
    if (identity === undefined || entries.length === 0) return damaged;
    if (identity.rules !== this.identity.rules) return 'The rules have changed since the unfinished run';
    if (identity.experiment !== this.identity.experiment) return 'The experiment has changed since the unfinished run';
    if (!this.spool.restore(entries.flatMap((entry) => entry.chunks))) return damaged;

    if (size < bytes.length) {
      this.notes.push('The end of the checkpoint was torn, so those games are played again.');
      truncateSync(this.file, size);
    }
    this.saved = entries;
    this.size = size;
    this.chunksSaved = this.spool.chunks.length;
    return undefined;
  }
}

const CHECKSUM_WIDTH = 8;
const NEWLINE = 10;

function checksumOf(data: string | Buffer): string {
  return crc32(data).toString(16).padStart(CHECKSUM_WIDTH, '0');
}

function lineOf(value: RunIdentity | Entry): Buffer {
  const json = JSON.stringify(value);
  return Buffer.from(`${checksumOf(json)}${json}\n`);
}

/** The lines up to the first that is not whole, and the bytes that they take. */
function readLines(bytes: Buffer): { values: unknown[]; size: number } {
  const values: unknown[] = [];
  let size = 0;
  for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, size)) {
    const json = bytes.subarray(size + CHECKSUM_WIDTH, end);
    if (json.length === 0 || bytes.toString('latin1', size, size + CHECKSUM_WIDTH) !== checksumOf(json)) break;
    values.push(JSON.parse(json.toString()));
    size = end + 1;
  }
  return { values, size };
}
