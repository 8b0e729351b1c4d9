import type { Conclusion } from '../../findings/results.ts';
import type { Bounds, Figure } from '../../findings/rows.ts';
import { isRate, type Measure } from '../../input/measures.ts';
import { INTERVAL } from '../../report/csv.ts';
import { formatGiven } from '../../report/numbers.ts';
import { combinationsOf } from '../common/axes.ts';
import { defineStudy, type Findings, type Scope } from '../study.ts';
import { type AcrossPlan, read, schema } from './keys.ts';
import { type AcrossRecord, type Pooled, pool } from './pool.ts';
import { acrossView } from './view.ts';

interface AcrossRow extends Bounds {
  setting: string;
  conclusion: string;
  value: number | null;
}

const POOLED = 'pooled';

export default defineStudy({
  schema,
  repeats: true,
  read,
  run,
  tables: { across: { file: 'across.csv', columns: ['setting', 'conclusion', 'value', ...INTERVAL] } },
  view: acrossView,
});

const nameOf = (values: string, target: string | undefined) =>
  [values, target && `target=${target}`].filter(Boolean).join(', ');

async function run(
  { axes, targets }: AcrossPlan,
  scope: Scope,
): Promise<Findings<AcrossRecord, { across: AcrossRow[] }>> {
  const { seed, study } = scope.experiment;
  const inWords = (target: number) => formatGiven(target, isRate(Reflect.get(study ?? {}, 'measure') as Measure));
  const settings = combinationsOf(axes).flatMap(({ name: values, patch }) =>
    (targets ?? [undefined]).map((number) => {
      const target = number === undefined ? undefined : inWords(number);
      const name = nameOf(values, target);
      // Settings that shared their dice would err the same way, and their average would look surer than it is.
      const keys = {
        seed: `${seed} ${name}`,
        study: study && number !== undefined ? { ...study, target: number } : study,
      };
      return { values, target, name, patch, keys, folder: 'across' };
    }),
  );
  const found = (await scope.repeat(settings)).map(({ run }) => run.conclusions ?? []);

  const groups = new Map<string, Pick<Pooled, 'name' | 'target' | 'each'>>();
  for (const [index, { values, target }] of settings.entries()) {
    for (const conclusion of found[index]) {
      const key = JSON.stringify([conclusion.name, target]);
      const each = [...(groups.get(key)?.each ?? []), { ...conclusion, setting: values }];
      groups.set(key, { name: conclusion.name, target, each });
    }
  }
  const pooled = [...groups.values()].map((group) => ({ ...group, ...pool(group.each, groups.size) }));
  const claims: [setting: string, conclusion: Conclusion][] = [
    ...settings.flatMap(({ name }, index) => found[index].map((own): [string, Conclusion] => [name, own])),
    ...pooled
      .filter(({ each }) => each.length > 1)
      .map(({ target, each: [{ name, isRate, isDifference }], average }): [string, Conclusion] => [
        nameOf(POOLED, target),
        { name, isRate, isDifference, ...average },
      ]),
  ];
  const rowOf = ({ value, low, high }: Figure) => ({ value, ci_low: low, ci_high: high });
  return {
    record: {
      kind: 'across',
      paths: axes.map(({ path }) => path),
      settings: settings.map(({ values, target }) => ({ values, target })),
      pooled,
    },
    tables: { across: claims.map(([setting, own]) => ({ setting, conclusion: own.name, ...rowOf(own) })) },
    conclusions: claims.map(([setting, own]) => ({ ...own, name: `${setting}: ${own.name}` })),
    subjects: [],
  };
}
