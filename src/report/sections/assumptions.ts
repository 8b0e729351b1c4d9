import type { GameRecord, ParamRecord, Results } from '../../findings/results.ts';
import type { Block } from '../content.ts';
import { formatNumber } from '../numbers.ts';
import { listed, listedSome, sentence, valueText } from '../text.ts';
import { fold, foldLong, headed, linking, list, note, paragraph, remark, table, words } from './blocks.ts';
import type { Facts } from './facts.ts';

/** An assumption, or a parameter by its path. */
type Rule = GameRecord['assumptions'][number] & {
  param?: ParamRecord;
  /** For a part of a table. With no `row`, it is the whole of the column `param`. */
  within?: { table: ParamRecord; row?: string };
  /** Names the games that have it, if some do not. */
  only?: string;
};

const MOST_ROWS_NAMED = 12;
const MOST_OPEN_COLUMNS = 6;

/** The least certain come first. */
const ORIGINS: { origin: Rule['origin']; heading: string; isSettled?: boolean }[] = [
  { origin: 'invented', heading: 'Invented: made up to fill a gap in the rules' },
  { origin: 'interpreted', heading: 'Interpreted: one reading of a doubtful text' },
  { origin: 'omitted', heading: 'Omitted: left out of the simulation' },
  { origin: 'sourced', heading: 'Sourced: taken from somewhere other than the rulebook', isSettled: true },
  { origin: 'published', heading: 'Published: as the rulebook has it', isSettled: true },
];

export function assumptions({ whole }: Facts): Block[] {
  const all = rulesOf(whole);
  if (all.length === 0) return paragraph('The game states no assumptions, and gives no origin for its parameters.');
  const groups = ORIGINS.flatMap(({ origin, heading, isSettled }) => {
    const rules = all.filter((rule) => rule.origin === origin);
    const texts = rules.filter(({ param }) => !param).map((rule) => sentence(withGames(rule.text, rule)));
    const tables = new Set(rules.flatMap(({ within }) => within?.table.path ?? []));
    return (isSettled ? fold : headed)(`${heading} (${formatNumber(rules.length)})`, [
      ...list(texts),
      ...singles(rules.filter(({ param, within }) => param && !within)),
      ...[...tables].flatMap((path) =>
        cells(
          path,
          rules.filter(({ within }) => within?.table.path === path),
        ),
      ),
    ]);
  });
  const values =
    'The values here are the defaults. What this run changed, and every table in full, is under Parameters.';
  return [...groups, ...linking('Parameters', 'parameters', note(all.some(({ param }) => param) ? values : ''))];
}

function withGames(text: string, { only }: Rule): string {
  return only === undefined ? text : `${text.replace(/\.$/, '')} (only in ${only})`;
}

function singles(rules: Rule[]): Block[] {
  const columns = [
    words<Rule>('Parameter', (rule) => withGames(rule.text, rule)),
    words<Rule>('Default', ({ param }) => (param?.default === undefined ? 'a table' : valueText(param.default))),
    remark<Rule>('Meaning', ({ param }) => param?.doc ?? ''),
  ];
  return foldLong(`${formatNumber(rules.length)} parameters`, table(rules, columns, 'run.json'));
}

/** The parts of one table: a line for each column, which names its rows. */
function cells(path: string, rules: Rule[]): Block[] {
  const names = new Set(rules.map(({ param }) => param?.path));
  const groups = [...names].map((name) => rules.filter(({ param }) => param?.path === name));
  const rowText = (rule: Rule) => {
    const { param, within } = rule;
    const hasExceptions = () =>
      Object.values(within?.table.origins ?? {}).some((own) => Object.hasOwn(own, param?.path ?? ''));
    if (within?.row === undefined) return withGames(hasExceptions() ? 'all but those listed elsewhere' : 'all', rule);
    const value = within.table.rows?.[within.row]?.[param?.path ?? ''];
    return withGames(value === undefined ? within.row : `${within.row} (${valueText(value) || 'none'})`, rule);
  };
  const columns = [
    words<Rule[]>(`In the table ${path}`, ([{ param }]) => param?.path ?? ''),
    words<Rule[]>('Rows', (group) => listedSome(group.map(rowText), MOST_ROWS_NAMED)),
    remark<Rule[]>('Meaning', ([{ param }]) => param?.doc ?? ''),
  ];
  const blocks = table(groups, columns, 'run.json');
  const heads = groups.map(([{ param }]) => param?.path ?? '');
  return groups.length > MOST_OPEN_COLUMNS ? fold(`In the table ${path}: ${listed(heads)}`, blocks) : blocks;
}

/** The assumptions and the labelled parameters of every game played. A rule that only some of them have names those. */
export function rulesOf({ run }: Results): Rule[] {
  const games = Object.entries(run.games);
  const found = new Map<string, { rule: Rule; refs: Set<string> }>();
  for (const [ref, game] of games) {
    for (const rule of [...game.assumptions, ...game.params.flatMap(paramRules)]) {
      const key = `${rule.origin} ${rule.text}`;
      found.set(key, { rule, refs: new Set(found.get(key)?.refs).add(ref) });
    }
  }
  return [...found.values()].map(({ rule, refs }) =>
    refs.size === games.length ? rule : { ...rule, only: listed([...refs]) },
  );
}

/** A table's column is listed only where its origin is not the table's, and a cell where it is not the column's. */
function paramRules(param: ParamRecord): Rule[] {
  const { path, origin, columns = [], origins = {} } = param;
  const part = (own: Rule['origin'] | undefined, name: string, row?: string): Rule[] => {
    const column = columns.find((candidate) => candidate.path === name) ?? { path: name };
    const text = `${path}.${row ?? '*'}.${name}`;
    return own === undefined ? [] : [{ origin: own, text, param: column, within: { table: param, row } }];
  };
  return [
    ...(origin === undefined ? [] : [{ origin, text: path, param }]),
    ...columns.flatMap((column) => (column.origin === origin ? [] : part(column.origin, column.path))),
    ...Object.entries(origins).flatMap(([row, own]) =>
      Object.entries(own).flatMap(([column, origin]) => part(origin, column, row)),
    ),
  ];
}
