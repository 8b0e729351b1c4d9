import type { Highlight, Reason } from '../../findings/highlights.ts';
import type { Results } from '../../findings/results.ts';
import { sideColours } from '../charts/theme.ts';
import type { Block } from '../content.ts';
import { formatNumber } from '../numbers.ts';
import { commandLine, listed, sentence } from '../text.ts';
import { endingOf } from '../viewer/words.ts';
import { headed, list, note, paragraph } from './blocks.ts';
import type { Facts } from './facts.ts';

const REASONS: Record<Reason, string> = {
  typical: 'a typical game',
  shortest: 'the shortest game',
  longest: 'the longest game',
  comeback: 'a comeback',
  failed: 'a game that failed',
};

export function watch(facts: Facts): Block[] {
  const { whole } = facts;
  if (whole.run.variants.length === 0) return [];
  if (facts.isOfSettings) {
    const folder = whole.repeats?.find(({ by }) => by === whole.run.study?.kind)?.folder ?? '.';
    return [
      ...paragraph(
        'To watch a game, run this in the folder of these results, with its setting’s folder and its number.',
      ),
      { kind: 'command', text: commandLine('replay', folder, '--game', 0, '--html', 'replay.html') },
    ];
  }
  const { games = [], faults = [] } = whole.highlights ?? {};
  const has = (reason: Reason) => games.some(({ reasons }) => reasons.includes(reason));
  const [first] = whole.run.variants.filter(({ detailed }) => detailed);
  const variant = first !== undefined && first !== whole.run.variants[0] ? ['--variant', first.name] : [];
  const example = games.at(0)?.recording.game ?? first?.played.at(0)?.[0] ?? 0;
  return [
    ...paragraph(whole.highlights === undefined || !whole.run.complete ? whyNone(whole) : '', ...faults.map(sentence)),
    ...paragraph(
      games.length > 0
        ? 'Watch a few games before you trust the figures: they show whether the computer plays as people would.'
        : '',
    ),
    ...games.map((highlight, index) => replay(facts, highlight, index === 0)),
    ...note(
      has('typical')
        ? 'A typical game is the one in a sample that is nearest the median length, of those with the commonest ending.'
        : '',
      has('comeback') ? 'The comeback is the greatest in the sample.' : '',
    ),
    ...paragraph(
      'To watch any game, run this in the folder of these results with its number.',
      whole.run.variants.length > 1 ? 'The option --variant chooses the variant.' : '',
    ),
    { kind: 'command', text: commandLine('replay', '.', '--game', example, ...variant, '--html', 'replay.html') },
    ...headed('Games that failed', failures(whole)),
  ];
}

function whyNone({ run }: Results): string {
  const cause = run.complete
    ? 'the run made no report of its own, or was stopped while making it'
    : 'the run was cut short';
  return `Typical games and the lead over time were not recorded, because ${cause}. Run it again to have them here.`;
}

function replay({ whole }: Facts, { reasons, recording }: Highlight, isOpen: boolean): Block {
  const what = listed(reasons.map((reason) => REASONS[reason]));
  const which = whole.run.variants.length > 1 ? ` of “${recording.variant}”` : '';
  const colourOf = sideColours(whole);
  return {
    kind: 'replay',
    title: `${what[0].toUpperCase()}${what.slice(1)}`,
    text: `Game ${recording.game}${which}: ${sentence(endingOf(recording))}`,
    recording,
    colours: recording.sides.map(({ name }) => colourOf(name)),
    isOpen,
  };
}

/** Games that threw the same thing share a line. */
function failures({ run, winRates }: Results): Block[] {
  const byFault = new Map<string, number[]>();
  for (const { variant, game, message, at } of run.failures) {
    const which = run.variants.length > 1 ? `of “${variant}” ` : '';
    const fault = `${which}threw${at === undefined ? '' : ` at ${at}`}: ${message}`;
    byFault.set(fault, [...(byFault.get(fault) ?? []), game]);
  }
  const lines = [...byFault].map(
    ([fault, games]) => `${games.length > 1 ? 'Games' : 'Game'} ${listed(games.map(String))} ${fault}`,
  );
  const errors = [...new Map(winRates.map((row) => [row.variant, row.errors])).values()].reduce(
    (sum, count) => sum + count,
    0,
  );
  const shown = run.failures.length;
  return [
    ...list(lines),
    ...note(shown > 0 && errors > shown ? `These are the first ${shown} of ${formatNumber(errors)}.` : ''),
  ];
}
