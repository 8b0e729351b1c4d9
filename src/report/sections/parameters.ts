import type { GameRecord, ParamRecord, RunRecord, VariantRecord } from '../../findings/results.ts';
import type { Variant } from '../../input/variants.ts';
import type { Block } from '../content.ts';
import { counted } from '../numbers.ts';
import { declaredAt, listedSome, paramName, valueText } from '../text.ts';
import { extra, fold, foldLong, headed, MOST_OPEN_ROWS, paragraph, remark, table, words } from './blocks.ts';
import type { Facts } from './facts.ts';

interface Change {
  variant: string;
  path: string;
  value: VariantRecord['params'][string];
  declared: ParamRecord | undefined;
}

const MOST_NAMED = 6;

const defaultText = (param?: ParamRecord) => (param?.default === undefined ? '–' : valueText(param.default));
const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);
const isDefault = ({ value, declared }: Change) => isSame(value, declared?.default);

export function parameters({ whole, results, game, varied }: Facts): Block[] {
  const { run } = whole;
  const variants = results.run.variants.length > 0 ? results.run.variants : [run.experiment.base];
  const { shared, particular } = changesOf(run, variants);
  const paths = [...new Set(particular.map((change) => change.path))].map((path) => paramName(run, path));
  const differences = [
    ...paragraph(paths.length > 0 ? `The variants differ in ${listedSome(paths, MOST_NAMED)}.` : ''),
    ...foldLong('Each variant’s changes', changeTable(particular, true), extra),
  ];
  const isSearch = results.run.variants.length < run.variants.length;
  const others = variants.filter((variant) => variant.game !== run.experiment.base.game);
  return [
    ...paragraph(shared.length + particular.length === 0 ? unchanged(game, isSearch) : ''),
    ...headed(varied ? 'Changed in every variant' : 'Changed from the defaults', sharedBlocks(game, shared)),
    ...headed('Changed in some variants', differences),
    ...paragraph(...others.map(({ name, game: ref }) => `The variant “${name}” plays ${ref}.`)),
    ...fold('Every parameter and its default', defaults(game)),
  ];
}

/** Works from the patches where it can: thousands of variants may share a base with thousands of settings. */
function changesOf({ games, experiment }: RunRecord, variants: readonly Variant[]) {
  const hasPatches = variants.every(({ patch }) => patch !== undefined);
  const base = hasPatches ? experiment.base.params : {};
  const patches = variants.map((variant) => (hasPatches && variant.patch) || variant.params);
  const changes = (variant: Variant, params: Variant['params']): Change[] =>
    Object.entries(params).map(([path, value]) => {
      return { variant: variant.name, path, value, declared: declaredAt(games[variant.game], path) };
    });

  const isAlike = (path: string) => {
    const valueIn = (index: number) =>
      patches[index][path] ?? base[path] ?? declaredAt(games[variants[index].game], path)?.default;
    const first = valueIn(0);
    return patches.every((_, index) => isSame(valueIn(index), first));
  };
  const differing = new Set([...new Set(patches.flatMap(Object.keys))].filter((path) => !isAlike(path)));
  const inherited = Object.fromEntries(Object.entries(base).filter(([path]) => differing.has(path)));
  return {
    shared: changes(variants[0], { ...base, ...patches[0] }).filter(
      (change) => !differing.has(change.path) && !isDefault(change),
    ),
    // A return to the default is a change, where the experiment has set something else.
    particular: variants
      .flatMap((variant, index) => changes(variant, { ...inherited, ...patches[index] }))
      .filter((change) => differing.has(change.path) && (!isDefault(change) || change.path in experiment.base.params)),
  };
}

/** A sheet may set thousands of cells, which would bury the few settings made by hand. */
function sharedBlocks({ params }: GameRecord, changes: Change[]): Block[] {
  const isIn = (table: ParamRecord) => (change: Change) => change.path.startsWith(`${table.path}.`);
  const large = params.filter((param) => param.rows && changes.filter(isIn(param)).length > MOST_OPEN_ROWS);
  const rest = changes.filter((change) => !large.some((param) => isIn(param)(change)));
  return [
    ...foldLong('Every change', changeTable(rest, false)),
    ...large.flatMap((param) => {
      const own = changes.filter(isIn(param));
      const rows = new Set(own.map(({ path }) => path.slice(param.path.length + 1).split('.')[0]));
      const summary = `In the table ${param.path}, ${counted(rows.size, 'row was', 'rows were')} changed or added`;
      return fold(summary, changeTable(own, false));
    }),
  ];
}

function unchanged({ params }: GameRecord, isSearch: boolean): string {
  if (params.length === 0) return 'The game has no parameters.';
  return `${isSearch ? 'Apart from what the study varied, every' : 'Every'} parameter had its default value.`;
}

function changeTable(changes: Change[], byVariant: boolean): Block[] {
  const columns = [
    words<Change>('Variant', (change) => (byVariant ? change.variant : '')),
    words<Change>('Parameter', (change) => change.path),
    words<Change>('Value', (change) => valueText(change.value)),
    words<Change>('Default', (change) => defaultText(change.declared)),
    remark<Change>('Meaning', (change) => change.declared?.doc ?? ''),
  ];
  return table(changes, columns, 'run.json');
}

function defaults({ params }: GameRecord): Block[] {
  const columns = [
    words<ParamRecord>('Parameter', (param) => param.path),
    words<ParamRecord>('Default', defaultText),
    words<ParamRecord>('Origin', (param) => param.origin ?? ''),
    remark<ParamRecord>('Meaning', (param) => param.doc ?? ''),
  ];
  const singles = params.flatMap(({ columns: cells, ...param }) =>
    cells === undefined
      ? param
      : cells.map((cell) => ({ ...cell, path: `${param.path}.*.${cell.path}`, default: 'see below' })),
  );
  return [...table(singles, columns, 'run.json'), ...params.flatMap(defaultRows)];
}

function defaultRows({ path, rows = {}, columns = [] }: ParamRecord): Block[] {
  const cells = columns.map(({ path: head }) => ({ head, cell: (row: string) => valueText(rows[row][head]) }));
  return table(Object.keys(rows), [words(path, (row: string) => row), ...cells], 'run.json');
}
