// One page for several runs, to send to someone who was not there: all the answers, the points list, then each question.

import { basename } from 'node:path/posix';
import type { Results, RunRecord } from '../findings/results.ts';
import { briefly, changedRules } from './changed-inputs.ts';
import { drawAll } from './charts/files.ts';
import { allBlocks, type Block, type Presentation, type Report } from './content.ts';
import { counted } from './numbers.ts';
import { Blocks } from './page/blocks.tsx';
import { prose } from './page/prose.tsx';
import { htmlFile } from './page/shell.tsx';
import { headed, list, note, viewBlocks } from './sections/blocks.ts';
import { reportOf } from './sections/index.ts';
import { listed, plain } from './text.ts';

export const QUESTIONS_MARK = 'questions';
const ASSETS = ['report.css', 'questions.css', 'tooltips.js', 'print.js'];
const MOST_DIFFERENCES = 3;
const MOST_SETTINGS = 12;
/** More answers than this fit on one page only as headlines. */
const MOST_DETAILED = 5;

interface Question {
  results: Results;
  presentation: Presentation;
}

/** A question as this page tells it. */
interface Told {
  number: number;
  run: RunRecord;
  report: Report;
  /** The blocks of one of its report's sections. */
  part(id: string): Block[];
  points: Block[];
}

export async function questionsPage(questions: readonly Question[]): Promise<{ html: string; warnings: string[] }> {
  const all = questions.map(told);
  const warnings = differentRules(all);
  const names = [...new Set(all.map(({ run }) => run.games[run.experiment.base.game].name))];
  const title = `Balance report: ${listed(names)}`;
  const priced = all.filter(({ points }) => points.length > 0);
  const points = priced.flatMap(({ number, report, points: blocks }) => [
    ...note(`From question ${number}: ${report.question}`),
    ...blocks,
  ]);
  const evidence = all.map(({ part, run }) => [
    ...part('study'),
    ...(run.study === undefined ? [...part('win-rates'), ...part('endings')] : []),
    ...part('checks'),
  ]);
  const charts = allBlocks(evidence.flat()).flatMap((block) => (block.kind === 'chart' ? block.chart : []));
  const { drawings } = await drawAll(charts);
  const show = (blocks: Block[]) => <Blocks blocks={blocks} drawings={drawings} />;
  const section = (id: string, heading: string, blocks: Block[]) =>
    blocks.length > 0 && (
      <section id={id}>
        <h2>{heading}</h2>
        {show(blocks)}
      </section>
    );
  const subjects = [...new Set(all.map(({ report }) => report.subject))];
  const body = (
    <main class={QUESTIONS_MARK}>
      <header>
        {subjects.length === 1 && <p class="subject">{plain(subjects[0])}</p>}
        <h1>{plain(title)}</h1>
      </header>
      {section('warnings', 'Read this first', list(warnings))}
      <section id="answers">
        <h2>The answers</h2>
        <ol>{all.map((one) => answerInBrief(one, all.length <= MOST_DETAILED))}</ol>
        {show(note(readingNote(all)))}
      </section>
      {section('points-list', 'The points list', points)}
      {all.map(({ number, report, part, run }, index) => (
        <section id={`question-${number}`} class="question">
          <h2>{plain(`${number}. ${report.question}`)}</h2>
          <div class="answer">{show(part('answer'))}</div>
          {part('warnings').length > 0 && <div class="caution">{show(part('warnings'))}</div>}
          {show([...evidence[index], ...ownSettings(run)])}
        </section>
      ))}
      {section('assumptions', 'Assumptions', assumptions(all))}
      {section('not-measured', 'What was not measured', notMeasured(all))}
      {section('glossary', 'Glossary', glossary(all))}
      <footer>
        {all.map(({ number, run }) => (
          <p>
            {plain(`Question ${number}: evenkeel ${run.version}, seed ${run.experiment.seed}. ${run.command ?? ''}`)}
          </p>
        ))}
      </footer>
    </main>
  );
  return { html: htmlFile({ title, assets: ASSETS, body }), warnings };
}

function told({ results, presentation }: Question, index: number): Told {
  const { view } = presentation;
  const lists = view?.sections.filter(({ isPointsList }) => isPointsList) ?? [];
  const rest = view && { ...view, sections: view.sections.filter((section) => !lists.includes(section)) };
  const report = reportOf(results, { ...presentation, view: rest });
  const number = index + 1;
  const part = (id: string) => forPaper(report.sections.find((section) => section.id === id)?.blocks ?? [], number);
  const unheaded = (_: string, blocks: Block[]) => blocks;
  // However long a points list is, it is not folded away.
  const points = lists.flatMap(({ heading, table, notes }) =>
    (lists.length > 1 ? headed : unheaded)(heading, [
      ...(table ? [{ kind: 'table' as const, table }] : []),
      ...viewBlocks({ heading, notes }).slice(1),
    ]),
  );
  return { number, run: results.run, report, part, points };
}

/** Gives each chart a name that no other question's has, and leaves out what only a screen can do. */
function forPaper(blocks: readonly Block[], number: number): Block[] {
  return blocks.flatMap((block): Block | Block[] => {
    if (block.kind === 'chart') return { ...block, chart: { ...block.chart, name: `${number}-${block.chart.name}` } };
    if (block.kind === 'fold') return { ...block, blocks: forPaper(block.blocks, number) };
    if (block.kind === 'choice') return [...note(block.note), ...forPaper(block.options[0].blocks, number)];
    // It points to a section that this page does not have.
    if ('link' in block && block.link !== undefined && block.link.id !== 'assumptions') return [];
    return block.kind === 'replay' ? [] : block;
  });
}

function answerInBrief({ number, report, part, run }: Told, isDetailed: boolean) {
  const [finding, ...details] = part('answer').flatMap((block) =>
    'text' in block && block.kind !== 'note' ? block : [],
  );
  const count = run.warnings.length;
  return (
    <li>
      <a href={`#question-${number}`}>{plain(report.question)}</a>
      <p class="finding">{prose(finding.text)}</p>
      {isDetailed && details.map(({ text }) => <p>{prose(text)}</p>)}
      {count > 0 && <p class="flag">{`Read with care: this answer has ${counted(count, 'warning')}.`}</p>}
    </li>
  );
}

/** The assumptions give the game's defaults, so each question says where it left them. */
function ownSettings(run: RunRecord): Block[] {
  const { experiment } = run;
  const usual = { ...run, experiment: { ...experiment, base: { ...experiment.base, params: {} } } };
  const changes = briefly(changedRules(usual, run), MOST_SETTINGS);
  return changes.length === 0 ? [] : note(`Changed from the game's defaults for this question: ${changes.join('; ')}.`);
}

function readingNote(all: readonly Told[]): string {
  if (all.every(({ run }) => run.variants.length === 0 && run.study?.kind === 'odds')) return '';
  return (
    'The games were played by computer players, and people may play differently. ' +
    'A range in brackets shows how far the luck of the dice could have moved a figure.'
  );
}

const numbered = (group: readonly Told[]) =>
  `${group.length === 1 ? 'Question' : 'Questions'} ${listed(group.map(({ number }) => String(number)))}`;

/** Questions are grouped by their rules, and each later group is set against the first that it differs from. */
function differentRules(all: readonly Told[]): string[] {
  const groups: Told[][] = [];
  for (const one of all) {
    const group = groups.find((others) => others.every(({ run }) => ruleDifferences(run, one.run).length === 0));
    if (group === undefined) groups.push([one]);
    else group.push(one);
  }
  return groups.slice(1).map((group) => {
    const found = groups[0].map(({ run }) => ruleDifferences(run, group[0].run)).find(({ length }) => length > 0) ?? [];
    const more = found.length > MOST_DIFFERENCES ? `; and ${found.length - MOST_DIFFERENCES} more` : '';
    return (
      `${numbered(group)} ${group.length === 1 ? 'rests' : 'rest'} on different rules from ` +
      `${numbered(groups[0]).toLowerCase()} (${found.slice(0, MOST_DIFFERENCES).join('; ')}${more}). ` +
      'Their answers may not hold together. If that was not meant, run them all again.'
    );
  });
}

/** Files are matched by name, since experiments in different folders reach one file by different paths. */
function ruleDifferences(first: RunRecord, second: RunRecord): string[] {
  const [own, other] = [first, second].map(({ rules, experiment }) => {
    const hashes = new Map<string, string[]>();
    for (const [ref, hash] of Object.entries(rules.files)) {
      const name = ref === experiment.base.game ? "the game's file" : basename(ref);
      hashes.set(name, [...(hashes.get(name) ?? []), hash]);
    }
    return hashes;
  });
  const differs = (name: string, hashes: string[], others = other.get(name) ?? hashes) =>
    !hashes.every((hash) => others.includes(hash)) && !others.every((hash) => hashes.includes(hash));
  const files = [...own].filter(([name, hashes]) => differs(name, hashes)).map(([name]) => `${name} differs`);
  return [...changedRules(first, second).map(({ text }) => text), ...files];
}

/** Told once for all the questions that share them. */
function assumptions(all: readonly Told[]): Block[] {
  const groups = new Map<string, Told[]>();
  for (const one of all) {
    const key = JSON.stringify(one.part('assumptions'));
    groups.set(key, [...(groups.get(key) ?? []), one]);
  }
  return [...groups.values()].flatMap((group) => {
    const blocks = group[0].part('assumptions');
    return groups.size > 1 && blocks.length > 0 ? [{ kind: 'finding', text: numbered(group) }, ...blocks] : blocks;
  });
}

function notMeasured(all: readonly Told[]): Block[] {
  const itemsOf = ({ part }: Told) =>
    part('not-measured').flatMap((block) => (block.kind === 'list' ? block.items : []));
  return list(
    [...new Set(all.flatMap(itemsOf))].map((item) => {
      const group = all.filter((one) => itemsOf(one).includes(item));
      return group.length === all.length ? item : `${numbered(group)}: ${item}`;
    }),
  );
}

function glossary(all: readonly Told[]): Block[] {
  const terms = all.flatMap(({ part }) =>
    part('glossary').flatMap((block) => (block.kind === 'terms' ? block.terms : [])),
  );
  return [{ kind: 'terms', terms: [...new Map(terms)].sort(([a], [b]) => (a < b ? -1 : 1)) }];
}
