import type { GameRecord, ParamRecord, Results } from '../../findings/results.ts';
import type { Block } from '../content.ts';
import { formatNumber } from '../numbers.ts';
import { listed, sentence } from '../text.ts';
import { fold, headed, list, paragraph } from './blocks.ts';
import type { Facts } from './facts.ts';

/** An assumption, or a parameter by its path. */
type Rule = GameRecord['assumptions'][number] & { isParam?: boolean };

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
  return ORIGINS.flatMap(({ origin, heading, isSettled }) => {
    const rules = all.filter((rule) => rule.origin === origin);
    const texts = rules.filter((rule) => !rule.isParam).map((rule) => sentence(rule.text));
    const paths = rules.filter((rule) => rule.isParam).map((rule) => rule.text);
    if (paths.length > 0) texts.push(`The ${paths.length === 1 ? 'parameter' : 'parameters'} ${listed(paths)}.`);
    return (isSettled ? fold : headed)(`${heading} (${formatNumber(rules.length)})`, list(texts));
  });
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
  return [...found.values()].map(({ rule, refs }) => {
    if (refs.size === games.length) return rule;
    return { ...rule, text: `${rule.text.replace(/\.$/, '')} (only in ${listed([...refs])})` };
  });
}

/** A table's column is listed only where its origin is not the table's, and a cell where it is not the column's. */
function paramRules({ path, origin, columns = [], origins = {} }: ParamRecord): Rule[] {
  const odd = columns.filter((column) => column.origin !== origin);
  return [
    ...(origin === undefined ? [] : [{ origin, text: path, isParam: true }]),
    ...odd.flatMap((column) => paramRules({ ...column, path: `${path}.*.${column.path}` })),
    ...Object.entries(origins).flatMap(([row, cells]) =>
      Object.entries(cells).flatMap(([column, origin]) => paramRules({ path: `${path}.${row}.${column}`, origin })),
    ),
  ];
}
