import type { Block } from '../content.ts';
import { counted } from '../numbers.ts';
import { rulesOf } from './assumptions.ts';
import { list, paragraph } from './blocks.ts';
import type { Facts } from './facts.ts';

export function notMeasured({ whole, results, settled }: Facts): Block[] {
  const { run } = whole;
  const rules = rulesOf(whole);
  const omitted = rules.filter(({ origin }) => origin === 'omitted').length;
  const hasGuesses = rules.some(({ origin }) => origin === 'invented' || origin === 'interpreted');
  const steps = run.variants.length - results.run.variants.length;
  const gaps = [
    'How people play. Computer players do not learn, bluff or bargain as people do, and may miss a winning plan.',
    'Whether the game is fun, easy to learn or quick at the table.',
    !settled.includes('players') &&
      'Whether other computer players would give the same answer. Add crossCheck to the experiment to find out.',
    hasGuesses &&
      !settled.includes('rules') &&
      'How much the answer owes to invented and interpreted rules. A sensitivity study tests those that are parameters.',
    omitted > 0 && `The effect of the ${counted(omitted, 'omitted rule')} under Assumptions.`,
    results.actions.length === 0 &&
      results.winRates.length > 0 &&
      'Which actions were chosen: the game does not sort its actions into kinds.',
    steps > 0 && `Anything but wins and endings in ${counted(steps, 'variant')} that the study only tried on its way.`,
  ];
  return list(gaps.filter((gap) => gap !== false));
}

export function glossary({ whole }: Facts): Block[] {
  const { run, winRates } = whole;
  const terms: [term: string, meaning: string, isUsed?: boolean][] = [
    [
      '95% interval',
      'The range in which the true figure is likely to lie. Ranges made this way hold it about 19 times in 20. ' +
        'They allow for the luck of the dice, and not for wrong rules or weak play. Four times the games halves the width.',
    ],
    ['Agent', 'A computer player. Every figure holds for the agents that played, and may differ with others.'],
    [
      'Capped',
      'Stopped at the step limit before it ended. Nobody wins such a game, and it is not a draw.',
      winRates.some((row) => row.capped > 0),
    ],
    ['Fair share', 'The win rate that each side or team would have if the wins were divided equally. Draws lower it.'],
    ['Mean, median', 'The mean is the usual average. The median is the middle value: half lie at or below it.'],
    ['Points', 'Of a rate, percentage points: from 50% to 53% is 3 points.'],
    [
      'Score',
      'Of a side or an entrant, the share of games won with a draw counted as half a win.',
      run.study !== undefined || run.expectations !== undefined,
    ],
    ['Seed', 'What the dice are made from. The same seed gives the same games.'],
    [
      'Spoiler',
      'A side that takes part but is left out of the fair share.',
      run.variants.some(({ sides }) => sides.some((side) => side.spoiler)),
    ],
    ['Undecided', 'The games played cannot settle the question. It does not mean that there is no difference.'],
    ['Variant', 'One way to set up the game: its rules, parameters and agents.', run.variants.length > 1],
  ];
  const used = terms.filter(([, , isUsed = true]) => isUsed);
  return [{ kind: 'terms', terms: used.map(([term, meaning]) => [term, meaning]) }];
}

export function repeating({ whole: { run } }: Facts): Block[] {
  const seed = `The seed was ${run.experiment.seed}.`;
  if (run.command === undefined) {
    return paragraph(seed, 'This run was started from code. The whole experiment is in run.json, beside this report.');
  }
  return [
    ...paragraph(seed, `With the same files and evenkeel ${run.version}, this plays the same games again:`),
    { kind: 'command', text: run.command },
  ];
}
