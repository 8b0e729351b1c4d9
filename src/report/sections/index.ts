import type { Results } from '../../findings/results.ts';
import type { Block, Presentation, Report } from '../content.ts';
import { actions } from './actions.ts';
import { answer, question, warnings } from './answer.ts';
import { assumptions } from './assumptions.ts';
import { damage } from './damage.ts';
import { endings, length } from './endings.ts';
import { type Facts, factsOf } from './facts.ts';
import { lead } from './lead.ts';
import { glossary, notMeasured, repeating } from './method.ts';
import { otherMetrics } from './metrics.ts';
import { parameters } from './parameters.ts';
import { rounds } from './rounds.ts';
import { checks, study } from './study.ts';
import { watch } from './watch.ts';
import { winRates } from './win-rates.ts';
import { sectionsWithoutGames } from './without-games.ts';

/** The report, in reading order. A section with no blocks is left out. */
const SECTIONS: [id: string, heading: string, write: (facts: Facts) => Block[]][] = [
  ['answer', 'The answer', answer],
  ['warnings', 'Read this first', warnings],
  ['study', 'The study', study],
  ['checks', 'Checks', checks],
  ['win-rates', 'Who wins', winRates],
  ['endings', 'How games end', endings],
  ['length', 'How long games last', length],
  ['damage', 'Damage', damage],
  ['metrics', 'What the game counts', otherMetrics],
  ['actions', 'What the players chose', actions],
  ['rounds', 'Round by round', rounds],
  ['lead', 'The lead over time', lead],
  ['watch', 'Games worth watching', watch],
  ['assumptions', 'Assumptions', assumptions],
  ['parameters', 'Parameters', parameters],
  ['not-measured', 'What was not measured', notMeasured],
  ['glossary', 'Glossary', glossary],
  ['repeat', 'Repeating this run', repeating],
];

export function reportOf(results: Results, presentation: Presentation = {}): Report {
  const facts = factsOf(results, presentation);
  const { name, description } = facts.game;
  const { version, rules } = results.run;
  const own = facts.study?.withoutGames;
  const sections = own
    ? sectionsWithoutGames(facts, own).map(([id, heading, blocks]) => ({ id, heading, blocks }))
    : SECTIONS.map(([id, heading, write]) => ({ id, heading, blocks: write(facts) }));
  return {
    subject: description ? `${name} · ${description}` : name,
    question: question(facts),
    sections: sections.filter(({ blocks }) => blocks.length > 0),
    colophon: `${own ? 'Worked out' : 'Played'} by evenkeel ${version}, under rules ${rules.hash.slice(0, 12)}.`,
  };
}
