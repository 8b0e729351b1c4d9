import type { Figure } from '../../findings/rows.ts';
import type { Answer } from '../../report/answer.ts';
import { type Dot, dotChart } from '../../report/charts/dot-chart.ts';
import { HIGHER, LOWER, NEUTRAL } from '../../report/charts/theme.ts';
import type { Chart, Section, StudyView } from '../../report/content.ts';
import { counted, formatFigure, formatGiven, formatNumber } from '../../report/numbers.ts';
import { listed } from '../../report/text.ts';
import type { ArmiesRecord, RankedArmy } from './record.ts';

/** The strong lists are those level with the first, and at least so many. */
const STRONG = { least: 3, most: 10 };
/** From each end of a long ranking. */
const MOST_SHOWN = 10;

export function armiesView(record: ArmiesRecord): StudyView {
  const [one, many] = nounsOf(record);
  return {
    question: record.isBothWays ? `Which ${many} are best, and which worst?` : `Which ${one} is strongest?`,
    answer: answerOf(record),
    sections: record.armies.length === 0 ? [] : [rankingSection(record), methodSection(record)],
    charts: () => (record.armies.length === 0 ? [] : [chartOf(record)]),
  };
}

const nounsOf = ({ isAlone }: ArmiesRecord) => (isAlone ? ['party', 'parties'] : ['list', 'lists']);
const score = (figure: Figure) => formatFigure(figure, true).full;
const figureOf = ({ score: value, ci_low: low, ci_high: high }: RankedArmy) => ({ value, low, high });
const evenOf = ({ isAlone, usual }: ArmiesRecord) => (isAlone ? usual : { value: 0.5, low: 0.5, high: 0.5 });

/** The errors of two separate estimates add as squares. */
function isClearlyAbove(figure: Figure, other: Figure | undefined): boolean {
  if (figure.value === null || other === undefined || other.value === null) return false;
  return figure.value - other.value > Math.hypot(figure.value - (figure.low ?? 0), (other.high ?? 1) - other.value);
}

function answerOf(record: ArmiesRecord): Answer {
  const { armies, best, worst, usual, isAlone, isComplete } = record;
  const [one, many] = nounsOf(record);
  if (armies.length === 0 || best === undefined) {
    return { headline: `Undecided: no ${one} finished enough games to be ranked`, detail: 'Raise games.' };
  }
  const [first] = armies;
  const standsOut = isClearlyAbove(best, evenOf(record)) || isClearlyAbove(best, worst);
  const level = armies.filter(({ ci_high }) => (ci_high ?? 1) >= first.score).length - 1;
  const sentences = [
    `${standsOut ? 'It' : `The highest ranked, ${first.army},`} scores ${score(best)}${isAlone ? '' : ' against random lists'}.`,
    usual && `A random ${one} scores ${score(usual)}.`,
    standsOut && level > 0 && `${counted(level, `other ${one}`, `other ${many}`)} may be as strong.`,
    worst && `The weakest${isComplete ? '' : ' found'} is ${armies.at(-1)?.army}, at ${score(worst)}.`,
    ...(standsOut ? choiceSentences(record) : []),
  ];
  const headline = standsOut
    ? `The strongest ${one}${isComplete && level === 0 ? '' : ' found'} is ${first.army}`
    : `No ${one} was found that clearly does better than a random one`;
  return { headline, detail: sentences.filter(Boolean).join(' ') };
}

/** What every strong list takes, and what none does of all that they could. */
function choiceSentences(record: ArmiesRecord): string[] {
  const { armies, offered } = record;
  const [one] = nounsOf(record);
  const strong = armies
    .filter(({ ci_high, isWeak }, at) => !isWeak && (at < STRONG.least || (ci_high ?? 1) >= (armies[0].ci_low ?? 0)))
    .filter(({ score: value }) => value > (evenOf(record)?.value ?? 0))
    .slice(0, STRONG.most);
  const factions = [...new Set(strong.map(({ faction }) => faction))];
  const isOfOne = factions.length === 1 && new Set(offered.flatMap((offer) => offer.factions)).size > 1;
  const sentences = factions.flatMap((faction) => {
    const own = strong.filter((army) => army.faction === faction);
    const names = offered
      .filter((offer) => !faction || offer.factions.length === 0 || offer.factions.includes(faction))
      .map(({ name }) => name);
    const always = names.filter((name) => own.every(({ holds }) => holds.includes(name)));
    const never = names.filter((name) => !own.some(({ holds }) => holds.includes(name)));
    const kind = `strong ${factions.length > 1 ? `${faction} ` : ''}${one}`;
    return [
      always.length > 0 ? `Every ${kind} takes ${listed(always)}.` : `No unit is in every ${kind}.`,
      never.length > 0 ? `No ${kind} takes ${listed(never).replace(/ and ([^,]*)$/, ' or $1')}.` : '',
    ];
  });
  return [isOfOne && factions[0] ? `All the strong ones are ${factions[0]}.` : '', ...sentences];
}

function shownOf({ armies }: ArmiesRecord): RankedArmy[] {
  return armies.filter((_, at) => at < MOST_SHOWN || at >= armies.length - MOST_SHOWN);
}

function rankingSection(record: ArmiesRecord): Section {
  const { armies, isAlone, isComplete, isBothWays } = record;
  const [one, many] = nounsOf(record);
  const hasPoints = armies.some(({ points }) => points !== 0);
  const columns = [
    { head: 'Rank' },
    { head: isAlone ? 'Party' : 'List', name: true },
    ...(hasPoints ? [{ head: 'Points', optional: true }] : []),
    { head: 'Score (95% interval)' },
  ];
  const shown = shownOf(record);
  const rows = shown.map((army) => [
    formatNumber(army.rank),
    army.army,
    ...(hasPoints ? [formatGiven(army.points)] : []),
    score(figureOf(army)),
  ]);
  const notes = [
    `A win counts 1 and a draw ½. ${isAlone ? '' : 'Against random lists, 50% is even. '}The top of a ranking owes something ` +
      `to luck, so the answer's ${isBothWays ? 'scores come' : 'score comes'} from further games.`,
    isBothWays && !isComplete && `These are the strongest and the weakest found. Many ${many} lie between them.`,
    shown.length < armies.length && `armies.csv has every ${one}.`,
  ];
  const heading = isBothWays ? `The best and the worst ${many}` : `The strongest ${many}`;
  return { heading, table: { columns, rows }, notes: [notes.filter(Boolean).join(' ')] };
}

function methodSection(record: ArmiesRecord): Section {
  const { tried, games, isComplete, points } = record;
  const [one, many] = nounsOf(record);
  const limit = points === null ? '' : ` of up to ${formatGiven(points)} points`;
  const text = isComplete
    ? `All ${formatNumber(tried)} legal ${many}${limit} were played, in ${counted(games, 'game')}. Each has its units in the table's order.`
    : `A search of ${counted(games, 'game')} played ${counted(tried, one, many)}${limit}, chosen by a model of the games before. ` +
      `Those that did best were ranked by fresh games. A stronger ${one} may exist.`;
  return { heading: `How the ${many} were found`, notes: [text], isMethod: true };
}

function chartOf(record: ArmiesRecord): Chart {
  const even = evenOf(record)?.value ?? undefined;
  const dots = shownOf(record).map((army): Dot => {
    const [isAbove, isBelow] = even === undefined ? [] : [(army.ci_low ?? 0) > even, (army.ci_high ?? 1) < even];
    return {
      label: `${army.rank}. ${army.army}`,
      ...figureOf(army),
      reference: even,
      colour: isAbove ? HIGHER : isBelow ? LOWER : NEUTRAL,
    };
  });
  const notes = [
    'Scores in fresh games, with 95% intervals.',
    even === undefined
      ? ''
      : `The dashed line is a random ${nounsOf(record)[0]}. Blue is clearly better, and orange clearly worse.`,
  ];
  return dotChart({
    name: 'armies',
    title: answerOf(record).headline,
    notes,
    dots,
    axis: 'Score',
    rates: true,
    domain: [0, 1],
  });
}
