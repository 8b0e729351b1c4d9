import type { Recording } from '../findings/recording.ts';
import type { Answer } from './answer.ts';

// What a report says, apart from how it looks. The page and the Markdown are both written from this, so they agree.
// Every string is plain text, unescaped.

export interface Report {
  /** The game's name and what it is about. */
  subject: string;
  question: string;
  sections: ReportSection[];
  /** What wrote it. */
  colophon: string;
}

export interface ReportSection {
  /** Its anchor in the page. */
  id: string;
  heading: string;
  blocks: Block[];
}

export type Block =
  | { kind: 'finding' | 'heading' | 'command'; text: string }
  | { kind: 'paragraph' | 'note'; text: string; link?: Link }
  | { kind: 'list'; items: string[] }
  | { kind: 'terms'; terms: [term: string, meaning: string][] }
  | { kind: 'table'; table: ReportTable }
  | { kind: 'chart'; chart: Chart }
  /** A game to watch, with a colour for each side. Markdown has only its title and text. */
  | { kind: 'replay'; title: string; text: string; recording: Recording; colours: string[]; isOpen: boolean }
  /** Detail that the reader may open. An extra one only splits up what is shown already, and is printed only if open. */
  | { kind: 'fold'; summary: string; blocks: Block[]; isExtra?: boolean }
  /** The same figures for each of some variants, of which the page shows the one chosen. Markdown has the first. */
  | { kind: 'choice'; options: { variant: string; blocks: Block[] }[]; note: string };

/** Where these words last stand in a text, they lead to the section with this id. */
export interface Link {
  words: string;
  id: string;
}

/** A text in three parts: before its link, the link's words, and after. */
export function aroundLink(text: string, { words }: Link): [string, string, string] {
  const at = text.lastIndexOf(words);
  return [text.slice(0, at), words, text.slice(at + words.length)];
}

export interface ReportTable extends TextTable {
  /** A remark is a sentence about its row. On a phone it goes under the row. */
  columns: (TextTable['columns'][number] & { remark?: boolean })[];
  /** Draws a bar beside one column's figures: a share from 0 to 1 for each row. */
  bars?: { column: number; shares: number[] };
}

/** Every block, those inside folds and choices included. */
export function allBlocks(blocks: readonly Block[]): Block[] {
  return blocks.flatMap((block) => {
    if (block.kind === 'choice') return [block, ...block.options.flatMap((option) => allBlocks(option.blocks))];
    return block.kind === 'fold' ? [block, ...allBlocks(block.blocks)] : [block];
  });
}

/** A study in words and figures, ready for the terminal, the page and Markdown alike. All of it is plain text, unescaped. */
export interface StudyView {
  /** What was asked, as a question, for an experiment that has no title. */
  question: string;
  answer: Answer;
  sections: Section[];
  /** The main one first. They are made only for a report. */
  charts(): Chart[];
  withoutGames?: WithoutGames;
}

/** What a study that plays no game says in place of the usual sections on games. */
export interface WithoutGames {
  /** What the answer rests on. */
  evidence: string;
  assumptions: string[];
  notMeasured: string[];
  terms: [term: string, meaning: string][];
}

/** All that a run's studies add to what every run shows. */
export interface Presentation {
  view?: StudyView;
  checks?: Section[];
  /** The doubts that they have looked into. */
  settled?: ('players' | 'rules')[];
}

export interface Section {
  heading: string;
  table?: TextTable;
  /** Paragraphs that follow the table. */
  notes?: string[];
  /** It says how the figures were made. The report folds it away, and the terminal leaves it out. */
  isMethod?: boolean;
  /** It is the costs to print, which the report of several questions puts first. */
  isPointsList?: boolean;
}

export interface TextTable {
  columns: {
    head: string;
    /** Names are set to the left and may wrap. Figures are set to the right. */
    name?: boolean;
    /** Dropped when a terminal is narrow, the last first. */
    optional?: boolean;
  }[];
  rows: string[][];
}

export interface Chart {
  /** Names its files. */
  name: string;
  /** The finding. */
  title: string;
  /** How to read it. */
  notes: string;
  /** Vega-Lite. Its own type would bring Vega's declarations into those of every program that uses ours. */
  spec: object;
  /** The plot alone, laid out for a phone. Without it the page shrinks `spec` to fit. */
  narrow?: object;
  /** It is drawn for the page, and gets no files. */
  isPageOnly?: boolean;
}
