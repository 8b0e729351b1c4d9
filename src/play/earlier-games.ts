import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import { CODE_FILE, decodeText, readBytes } from '../input/text-file.ts';
import type { Variant } from '../input/variants.ts';
import { version } from '../version.ts';
import { type Conditions, type Job, NODE_MAJOR } from './batch.ts';
import type { Range, VariantTally } from './run-tallies.ts';
import type { PackedTally } from './tally.ts';
import { hashOf } from './variant-cache.ts';

/** Fewer games than this are played again sooner than their tally is stored. */
const FEWEST_KEPT = 20;
/** Code that may take its rules from somewhere that the stamp does not cover: a file, the environment or a package. */
const READS_OUTSIDE =
  /\b(read(File|dir)?(Sync)?\(|createReadStream|existsSync|loadRulebook|fetch\(|require\(|process\.|import\()|from\s*['"](?!\.|evenkeel|node:)/;

interface Earlier {
  played: Range;
  tally: PackedTally;
}

/**
 * The tallies of the last finished run in a folder, so that asking again plays only what is new. Each is known by all
 * that decides its games. It is only a cache: a file that is damaged or missing costs time, and changes no figure.
 */
export class EarlierGames {
  private readonly file: string;
  private readonly conditions: Conditions;
  /** Deflated, by key. */
  private readonly stored = new Map<string, string>();
  private readonly asked = new Map<VariantTally, string>();

  private constructor(file: string, conditions: Conditions) {
    this.file = file;
    this.conditions = conditions;
    const lines = existsSync(file) ? readFileSync(file, 'latin1').split('\n') : [];
    for (const [key, data] of lines.map((line) => line.split(' '))) this.stored.set(key, data);
  }

  /** `undefined` if the same rules might now play other games. */
  static open(file: string, conditions: Conditions): EarlierGames | undefined {
    const code = Object.keys(conditions.rules.files).filter((ref) => CODE_FILE.test(ref));
    const isInDoubt = code.some((ref) => READS_OUTSIDE.test(decodeText(readBytes(resolve(conditions.folder, ref)))));
    return isInDoubt ? undefined : new EarlierGames(file, conditions);
  }

  /** For each of the job's variants, the first of its games, if they were played before. */
  find(job: Job, seed: string, tallied: readonly VariantTally[]): (Earlier | undefined)[] {
    const found = tallied.map((entry, index) => {
      const key = this.asked.get(entry) ?? this.keyOf(job, seed, index);
      this.asked.set(entry, key);
      const earlier = this.read(key);
      return earlier?.played[0] === job.from && earlier.played[1] <= job.to ? earlier : undefined;
    });
    // A tally has no rows for single games, and cannot be taken apart.
    if (this.conditions.listGames || tallied.some(({ played }) => played.length > 0)) return [];
    // The others are set against the first game by game, so it must play again wherever any of them does.
    const isLevel = found.every((earlier) => earlier?.played[1] === found[0]?.played[1]);
    return isLevel ? found : [undefined, ...found.slice(1)];
  }

  /** Puts this run's tallies in place of the last run's. */
  save(): void {
    const lines = [...this.asked]
      .filter(
        ([{ played, tally }]) => played.length === 1 && tally.counts.errors === 0 && tally.counts.games >= FEWEST_KEPT,
      )
      .map(([{ played, tally }, key]) => {
        const earlier: Earlier = { played: played[0], tally: tally.pack() };
        return `${key} ${deflateSync(JSON.stringify([key, earlier]), { level: 1 }).toString('base64')}`;
      });
    try {
      writeFileSync(this.file, lines.join('\n'));
    } catch {
      // The results are whole without it.
    }
  }

  private read(key: string): Earlier | undefined {
    const data = this.stored.get(key);
    if (data === undefined) return undefined;
    this.stored.delete(key);
    try {
      const [own, earlier] = JSON.parse(inflateSync(Buffer.from(data, 'base64')).toString());
      return own === key ? earlier : undefined;
    } catch {
      return undefined;
    }
  }

  private keyOf(
    { variants, from: _from, to: _to, detailed = Infinity, ...counted }: Job,
    seed: string,
    index: number,
  ): string {
    const { rules, maxSteps } = this.conditions;
    const playOf = ({ game, params, patch, agents }: Variant) => {
      // The sheets of a game in code have been read into its settings, so an edit counts only where it changed those.
      const files = Object.entries(rules.files).filter(
        ([ref]) => !/\.([ct]sv|xlsx)$/i.test(ref) || /\.(ya?ml|json)$/i.test(game),
      );
      return [game, files, hashOf(params), patch, agents];
    };
    const parts = [version, NODE_MAJOR, rules.code, seed, maxSteps, counted, index < detailed];
    const played = [...new Set([0, index])].map((at) => playOf(variants[at]));
    return createHash('sha256')
      .update(JSON.stringify([parts, played]))
      .digest('base64url');
  }
}
