import type { Answer } from '../answer.ts';

/** A study in words and figures, ready for the terminal, the page and Markdown alike. All of it is plain text, unescaped. */
export interface StudyView {
  /** What was asked, as a question, for an experiment that has no title. */
  question: string;
  answer: Answer;
  sections: Section[];
}

export interface Section {
  heading: string;
  table?: TextTable;
  /** Paragraphs that follow the table. */
  notes?: string[];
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
