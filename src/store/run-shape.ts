import { z } from 'zod';

const texts = z.array(z.string());
const variant = z.object({ name: z.string(), game: z.string(), params: z.record(z.string(), z.unknown()) });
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
    variants: z.array(variant.extend({ sides: z.array(z.object({ name: z.string() })), detailed: z.boolean() })),
    warnings: texts,
    failures: z.array(z.object({ message: z.string() })),
    files: texts,
  })
  .refine((run) => [run.experiment.base, ...run.variants].every((own) => Object.hasOwn(run.games, own.game)), {
    path: ['games'],
  });

/** The path of the first key that is missing or of the wrong type, if there is one. */
export function faultyKey(run: unknown): string | undefined {
  return RUN.safeParse(run).error?.issues[0].path.join('.');
}
