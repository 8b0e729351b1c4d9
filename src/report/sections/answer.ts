import { fairnessOf } from '../../findings/fairness.ts';
import type { Results } from '../../findings/results.ts';
import type { Measure } from '../../input/measures.ts';
import { answerOf, incompleteNote } from '../answer.ts';
import type { Block } from '../content.ts';
import { counted, formatNumber } from '../numbers.ts';
import { docOf } from '../series.ts';
import { listed, sentence } from '../text.ts';
import { rulesOf } from './assumptions.ts';
import { linking, list, note, paragraph } from './blocks.ts';
import type { Facts } from './facts.ts';

const MOST_AGENTS = 4;

export function question({ whole, results, study, game }: Facts): string {
  const asked = whole.run.experiment.title?.trim() || study?.question;
  if (asked) return asked;
  const variants = fairnessOf(results);
  const hasNoRivals = variants.length > 0 && variants.every(({ teams }) => teams.length === 1);
  return hasNoRivals ? `How often is ${game.name} won?` : `Is ${game.name} balanced?`;
}

export function answer(facts: Facts): Block[] {
  const { whole, results, study } = facts;
  const { headline, detail } = study?.answer ?? answerOf(results.winRates.length > 0 ? results : whole);
  return [
    { kind: 'finding', text: `${headline}.` },
    ...detail.split('\n').flatMap((line) => paragraph(line)),
    ...paragraph(incompleteNote(whole), testsMet(whole)),
    ...note(meaningOfMeasure(whole), ...readingOf(`${headline} ${detail}`)),
    ...note(evidence(facts)),
    ...linking('Assumptions', 'assumptions', note(guesses(facts))),
  ];
}

export function warnings({ whole }: Facts): Block[] {
  return list(whole.run.warnings);
}

/** A metric's name may be a programmer's, so a study that is judged by one says what it counts. */
function meaningOfMeasure(results: Results): string {
  const { measure } = (results.run.study ?? {}) as { measure?: Measure };
  if (measure === undefined || !('metric' in measure)) return '';
  const doc = docOf(results, measure.metric);
  return doc && `What “${measure.metric}” counts: ${sentence(doc)}`;
}

/** Explains the ways of writing figures that an answer uses. */
function readingOf(answer: string): string[] {
  return [
    /\((95% interval )?[−+]?\d[\d.,]*%?(–| to )[−+]?\d|95% interval/.test(answer)
      ? 'A range such as (46–54%) is a 95% interval. It allows for the luck of the dice: the true figure is very likely inside it.'
      : '',
    /[−+]\d[\d.]* points?\b/.test(answer) ? 'From 50% to 53% is +3 points.' : '',
    /['’]s score\b/.test(answer) ? 'A score is the share of games won, with a draw counted as half a win.' : '',
  ];
}

function testsMet({ run: { expectations = [] } }: Results): string {
  if (expectations.length === 0) return '';
  const unmet = expectations.filter(({ status }) => status === 'unmet').length;
  if (expectations.length === 1) return `The balance test was ${unmet > 0 ? 'not met' : 'met'}.`;
  if (unmet === 0) return `All ${formatNumber(expectations.length)} balance tests were met.`;
  return `${formatNumber(unmet)} of ${formatNumber(expectations.length)} balance tests ${unmet === 1 ? 'was' : 'were'} not met.`;
}

function evidence({ whole: { run, winRates }, results }: Facts): string {
  const gamesOf = new Map(winRates.map((row) => [row.variant, row.games]));
  const games = [...gamesOf.values()].reduce((sum, count) => sum + count, 0);
  const variants =
    gamesOf.size > 1 && run.variants.every(({ detailed }) => detailed) ? ` of ${counted(gamesOf.size, 'variant')}` : '';
  // The steps of a study may be played by the same players with something changed.
  const rows = results.winRates.length > 0 ? results.winRates : winRates;
  const agents = [...new Set(rows.map((row) => `“${row.agent}”`))];
  const players =
    agents.length > MOST_AGENTS
      ? counted(agents.length, 'computer player')
      : `the computer ${agents.length === 1 ? 'player' : 'players'} ${listed(agents)}`;
  return `This rests on ${counted(games, 'simulated game')}${variants}, played by ${players}.`;
}

function guesses({ whole }: Facts): string {
  const rules = rulesOf(whole);
  const origins = {
    invented: 'made up to fill a gap',
    interpreted: 'one reading of a doubtful text',
    omitted: 'left out',
  };
  const counts = Object.entries(origins).flatMap(([origin, meaning]) => {
    const count = rules.filter((rule) => rule.origin === origin).length;
    return count > 0 ? `${formatNumber(count)} ${count === 1 ? 'is' : 'are'} ${origin} (${meaning})` : [];
  });
  return counts.length > 0 ? `Of the rules and parameters, ${listed(counts)}: see Assumptions.` : '';
}
