import { z } from 'zod';
import type { RunRecord } from '../findings/results.ts';
import { InputError } from '../input/problems.ts';
import { FIX } from './stored-results.ts';
import { packedRun } from './stored-run.ts';

const texts = z.array(z.string());
const variant = z.object({ name: z.string(), game: z.string(), params: z.record(z.string(), z.unknown()) });
/** As it is stored: one with a patch has no settings of its own. */
const played = variant.partial({ params: true }).extend({
  sides: z.array(z.object({ name: z.string() })),
  detailed: z.boolean(),
});
const game = z.object({
  name: z.string(),
  metrics: z.record(z.string(), z.string()),
  assumptions: z.array(z.object({ origin: z.string(), text: z.string() })),
  params: z.array(z.object({ path: z.string() })),
});

/** The parts of run.json that every report reads. */
const RUN = z
  .object({
    version: z.string(),
    complete: z.boolean(),
    experiment: z.object({ title: z.string().optional(), seed: z.string(), base: variant }),
    rules: z.object({ hash: z.string() }),
    games: z.record(z.string(), game),
    variants: z.array(played),
    warnings: texts,
    failures: z.array(z.object({ message: z.string() })),
    files: texts,
  })
  .refine((run) => [run.experiment.base, ...run.variants].every((own) => Object.hasOwn(run.games, own.game)), {
    path: ['games'],
  });

/** Refuses a run that lacks a key, or has one of the wrong type. `file` is where it was read from. */
export function checkShape(run: RunRecord, file: string): void {
  const faulty = RUN.safeParse(packedRun(run)).error?.issues[0].path.join('.');
  if (faulty !== undefined) throw new InputError(`${file} is damaged: "${faulty}" is missing or wrong. ${FIX}`);
}
