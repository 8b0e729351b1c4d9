import { appendFileSync, existsSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { remove, rename } from './disk.ts';
import { GameLines } from './game-lines.ts';
import type { TallyUpdate, Totals } from './run-tallies.ts';
import type { Kept } from './task-runner.ts';

/** What a resumed run must share with the attempt before it. */
export interface RunIdentity {
  rules: string;
  experiment: string;
}

/** Work finished: games for the tallies, and the answers of whole stages. */
export interface Work {
  updates: TallyUpdate[];
  answers: [scope: string, answer: Totals[][]][];
  kept?: Kept[];
}

interface Entry extends Work {
  /** The size of the file of games' lines once this work was in it. */
  linesSize: number;
}

/** The journal is folded into one entry when it is this many times as long as when last folded. */
const FOLD_AT_GROWTH = 6;
const LEAST_FOLDED_BYTES = 16_384;

/**
 * A journal of finished work, one line for each batch. Every line carries a checksum and is consistent with those
 * before it, so whatever survives a crash or a full disk can be resumed from.
 */
export class Checkpoint {
  readonly gameLines: GameLines;
  /** What the user should know about an earlier attempt. */
  readonly notes: string[] = [];
  private readonly file: string;
  private readonly linesFile: string;
  private readonly identity: RunIdentity;
  private saved: Entry[] = [];
  private size = 0;
  private foldedSize = 0;

  constructor(folder: string, identity: RunIdentity) {
    this.file = join(folder, 'checkpoint');
    this.linesFile = join(folder, 'games');
    this.gameLines = new GameLines(this.linesFile);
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
    const linesSize = this.gameLines.size;
    if (this.size > 0 && this.size < FOLD_AT_GROWTH * Math.max(this.foldedSize, LEAST_FOLDED_BYTES)) {
      const line = lineOf({ ...work, linesSize });
      appendFileSync(this.file, line);
      this.size += line.length;
    } else {
      const lines = Buffer.concat([lineOf(this.identity), lineOf({ ...whole(), linesSize })]);
      writeFileSync(`${this.file}.new`, lines);
      rename(`${this.file}.new`, this.file);
      this.size = this.foldedSize = lines.length;
    }
  }

  discard(): void {
    this.gameLines.rewind(0);
    for (const file of [this.file, `${this.file}.new`, this.linesFile]) remove(file);
  }

  /** Gives the reason when nothing can be taken up. */
  private restore(): string | undefined {
    const bytes = readFileSync(this.file);
    const [first, ...lines] = readLines(bytes);
    const damaged = 'The checkpoint of the unfinished run is damaged';
    if (first === undefined) return damaged;
    const identity = first.value as RunIdentity;
    if (identity.rules !== this.identity.rules) return 'The rules have changed since the unfinished run';
    if (identity.experiment !== this.identity.experiment) return 'The experiment has changed since the unfinished run';

    this.gameLines.restore();
    const sound = (lines as Line<Entry>[]).filter(({ value }) => value.linesSize <= this.gameLines.size);
    const last = sound.at(-1);
    if (last === undefined) return damaged;
    if (last.end < bytes.length) {
      this.notes.push('The end of the checkpoint was torn, so those games are played again.');
      truncateSync(this.file, last.end);
    }
    this.gameLines.rewind(last.value.linesSize);
    this.saved = sound.map(({ value }) => value);
    this.size = last.end;
    return undefined;
  }
}

interface Line<Value = unknown> {
  value: Value;
  /** Where it ends in the file. */
  end: number;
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

/** The lines up to the first that is not whole. */
function readLines(bytes: Buffer): Line[] {
  const lines: Line[] = [];
  let start = 0;
  for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
    const json = bytes.subarray(start + CHECKSUM_WIDTH, end);
    if (json.length === 0 || bytes.toString('latin1', start, start + CHECKSUM_WIDTH) !== checksumOf(json)) break;
    start = end + 1;
    lines.push({ value: JSON.parse(json.toString()), end: start });
  }
  return lines;
}
