import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Repeated, Results, RunRecord } from '../findings/results.ts';
import type { DistributionRow, Series } from '../findings/rows.ts';
import { InputError } from '../input/problems.ts';
import { packedRun, RUN_FILE, unpackedRun } from './stored-run.ts';

/** Holds all of the results but run.json's part, exactly. CSV is rounded, and a spreadsheet may have saved over it. */
export const RESULTS_FILE = 'results.json';

export const FIX = 'Restore it, or run the experiment again.';

/** Distributions have by far the most rows, so each names its series once, and leaves out the shares. */
interface PackedSeries extends Series {
  bins: [value: number, valueTo: number | null, count: number][];
}

type Packed<Whole> = Omit<Whole, 'distributions' | 'repeats'> & {
  distributions: PackedSeries[];
  repeats?: Packed<Results & Repeated>[];
};

export function resultsText({ run: _, ...tables }: Results): string {
  return JSON.stringify(packed(tables));
}

export function checksumOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

export function parseResults(run: RunRecord, text: string): Results {
  return { ...unpacked<Omit<Results, 'run'>>(JSON.parse(text)), run };
}

/** The whole results of the run that is stored in `folder`. */
export function storedResults(folder: string, run: RunRecord): Results {
  const file = join(folder, RESULTS_FILE);
  if (run.checksum === undefined) {
    throw new InputError(
      `${folder} has no report of its own. For a repeat such as a cross-check, name the folder of the whole run.`,
    );
  }
  if (!existsSync(file)) throw new InputError(`${file} is missing, and the report is made from it. ${FIX}`);
  return checkedResults(run, readFileSync(file, 'utf8'), file);
}

/** The results in the text of a results.json, if it is that of `run`. */
export function checkedResults(run: RunRecord, stored: string, file: string): Results {
  const text = withoutLayout(stored);
  if (text === undefined) throw new InputError(`${file} is damaged: it is not valid JSON. ${FIX}`);
  if (checksumOf(text) !== run.checksum) {
    throw new InputError(`${file} has been changed, or is not from the same run as ${RUN_FILE}. ${FIX}`);
  }
  return parseResults(run, text);
}

/** An editor or a formatter may have laid the file out afresh, which changes no figure. */
function withoutLayout(text: string): string | undefined {
  try {
    return JSON.stringify(JSON.parse(text.replace(/^\uFEFF/, '')));
  } catch {
    return undefined;
  }
}

function packed<Whole extends Omit<Results, 'run'>>(whole: Whole): Packed<Whole> {
  const repeats = whole.repeats?.map((repeat) => packed({ ...repeat, run: packedRun(repeat.run) as RunRecord }));
  return { ...whole, distributions: packRows(whole.distributions), repeats };
}

function unpacked<Whole>({ distributions, repeats, ...rest }: Packed<Whole>): Whole {
  // In format 1 only a cross-check made repeats, and each was named by its agent.
  const repeated = repeats?.map(({ by = 'crossCheck', name, ...repeat }) =>
    unpacked<Results & Repeated>({ ...repeat, by, name: name ?? repeat.agent, run: unpackedRun(repeat.run) }),
  );
  return { ...rest, distributions: distributions.flatMap(unpackRows), repeats: repeated } as Whole;
}

const SERIES = ['variant', 'metric', 'side', 'subject', 'per'] as const;

function packRows(rows: readonly DistributionRow[]): PackedSeries[] {
  const all: PackedSeries[] = [];
  for (const row of rows) {
    const { variant, metric, side, subject, per } = row;
    const last = all.at(-1);
    if (SERIES.some((key) => last?.[key] !== row[key])) all.push({ variant, metric, side, subject, per, bins: [] });
    all[all.length - 1].bins.push([row.value, row.value_to, row.count]);
  }
  return all;
}

function unpackRows({ variant, metric, side, subject, per, bins }: PackedSeries): DistributionRow[] {
  const total = bins.reduce((sum, [, , count]) => sum + count, 0);
  let left = total;
  return bins.map(([value, value_to, count]) => {
    const at_least = left / total;
    left -= count;
    return { variant, metric, side, subject, per, value, value_to, count, share: count / total, at_least };
  });
}
