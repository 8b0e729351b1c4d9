import type { GameRecord, ParamRecord, VariantRecord } from '../../findings/results.ts';
import type { Block } from '../content.ts';
import { listed, valueText } from '../text.ts';
import { extra, fold, foldLong, headed, paragraph, remark, table, words } from './blocks.ts';
import type { Facts } from './facts.ts';

interface Change {
  variant: string;
  path: string;
  value: VariantRecord['params'][string];
  declared: ParamRecord | undefined;
}

const defaultText = (param?: ParamRecord) => (param?.default === undefined ? '–' : valueText(param.default));

export function parameters({ whole, results, game, varied }: Facts): Block[] {
  const { games, experiment } = whole.run;
  const variants = results.run.variants.length > 0 ? results.run.variants : [experiment.base];
  const changes = variants.map(({ name, params, game: ref }) =>
    Object.entries(params).map(([path, value]) => ({
      variant: name,
      path,
      value,
      declared: declaredAt(games[ref], path),
    })),
  );
  const keys = changes.map((own) => new Set(own.map(keyOf)));
  const isShared = (change: Change) => keys.every((own) => own.has(keyOf(change)));
  const shared = changeTable(changes[0].filter(isShared), false);
  const particular = changes.flat().filter((change) => !isShared(change));
  const paths = [...new Set(particular.map((change) => change.path))];
  const differences = [
    ...paragraph(paths.length > 0 ? `The variants differ in ${listed(paths)}.` : ''),
    ...foldLong('Each variant’s changes', changeTable(particular, true), extra),
  ];
  const isSearch = results.run.variants.length < whole.run.variants.length;
  const others = variants.filter((variant) => variant.game !== experiment.base.game);
  return [
    ...paragraph(shared.length + particular.length === 0 ? unchanged(game, isSearch) : ''),
    ...headed(varied ? 'Changed in every variant' : 'Changed from the defaults', foldLong('Every change', shared)),
    ...headed('Changed in some variants', differences),
    ...paragraph(...others.map(({ name, game: ref }) => `The variant “${name}” plays ${ref}.`)),
    ...fold('Every parameter and its default', defaults(game)),
  ];
}

function keyOf({ path, value }: Change): string {
  return JSON.stringify([path, value]);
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

/** A table's cell has its column's declaration, and no default if its row is new. */
function declaredAt({ params }: GameRecord, path: string): ParamRecord | undefined {
  const owner = params.find((param) => path === param.path || path.startsWith(`${param.path}.`));
  if (owner?.rows === undefined) return owner;
  const [row, name] = path.slice(owner.path.length + 1).split('.');
  const column = owner.columns?.find((candidate) => candidate.path === name);
  return column && { ...column, default: Object.hasOwn(owner.rows, row) ? owner.rows[row][name] : undefined };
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
