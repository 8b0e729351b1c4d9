import type { Block, WithoutGames } from '../content.ts';
import { warnings } from './answer.ts';
import { headed, list, note, paragraph } from './blocks.ts';
import type { Facts } from './facts.ts';
import { parameters } from './parameters.ts';
import { study } from './study.ts';

/** The sections of a report on a study that plays no game, which has no players, seed or intervals to speak of. */
export function sectionsWithoutGames(
  facts: Facts,
  own: WithoutGames,
): [id: string, heading: string, blocks: Block[]][] {
  const { headline, detail } = facts.study?.answer ?? { headline: '', detail: '' };
  const { command } = facts.whole.run;
  return [
    ['answer', 'The answer', [{ kind: 'finding', text: `${headline}.` }, ...paragraph(detail), ...note(own.evidence)]],
    ['warnings', 'Read this first', warnings(facts)],
    ['study', 'The study', study(facts)],
    ['assumptions', 'Assumptions', headed('Invented: made up to fill a gap in the rules', list(own.assumptions))],
    ['parameters', 'Parameters', parameters(facts)],
    ['not-measured', 'What was not measured', list(own.notMeasured)],
    ['glossary', 'Glossary', [{ kind: 'terms', terms: own.terms }]],
    ['repeat', 'Repeating this', command === undefined ? [] : [{ kind: 'command', text: command }]],
  ];
}
