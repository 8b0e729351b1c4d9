// Makers of blocks. Each gives a list, which is empty when there is nothing to say, so that sections can spread them.

import type { Block, Chart, Section } from '../content.ts';
import { formatNumber } from '../numbers.ts';

export interface Column<Row> {
  head: string;
  cell: (row: Row) => string;
  /** Words, set to the left. Figures are set to the right. */
  name?: boolean;
  remark?: boolean;
  /** A share from 0 to 1, to draw beside the figure. */
  bar?: (row: Row) => number;
}

const MOST_ROWS = 200;
export const MOST_OPEN_ROWS = 16;
/** A study's own table is the point of its report, so it may run longer. */
const MOST_OPEN_STUDY_ROWS = 30;

function prose(kind: 'paragraph' | 'note', sentences: string[]): Block[] {
  const text = sentences.filter(Boolean).join(' ');
  return text === '' ? [] : [{ kind, text }];
}

export const paragraph = (...sentences: string[]) => prose('paragraph', sentences);

/** Small print. */
export const note = (...sentences: string[]) => prose('note', sentences);

/** Makes the last mention of a section's heading a link to it. */
export function linking(words: string, id: string, blocks: Block[]): Block[] {
  return blocks.map((block) =>
    (block.kind === 'paragraph' || block.kind === 'note') && block.text.includes(words)
      ? { ...block, link: { words, id } }
      : block,
  );
}

export function list(items: string[]): Block[] {
  return items.length === 0 ? [] : [{ kind: 'list', items }];
}

export function figures(charts: readonly Chart[]): Block[] {
  return charts.map((chart) => ({ kind: 'chart', chart }));
}

export function headed(text: string, blocks: Block[]): Block[] {
  return blocks.length === 0 ? [] : [{ kind: 'heading', text }, ...blocks];
}

export function fold(summary: string, blocks: Block[]): Block[] {
  return blocks.length === 0 ? [] : [{ kind: 'fold', summary, blocks }];
}

export function extra(summary: string, blocks: Block[]): Block[] {
  return blocks.length === 0 ? [] : [{ kind: 'fold', summary, blocks, isExtra: true }];
}

/** Folds blocks away only when their rows would bury what follows. */
export function foldLong(summary: string, blocks: Block[], folder = fold): Block[] {
  const rows = blocks.reduce((sum, block) => sum + (block.kind === 'table' ? block.table.rows.length : 0), 0);
  return rows > MOST_OPEN_ROWS ? folder(summary, blocks) : blocks;
}

export function words<Row>(head: string, cell: (row: Row) => string): Column<Row> {
  return { head, cell, name: true };
}

export function remark<Row>(head: string, cell: (row: Row) => string): Column<Row> {
  return { head, cell, name: true, remark: true };
}

/** A column that would be empty in every row is left out. `file` is where the rows past the limit can be found. */
export function table<Row>(all: readonly Row[], wanted: Column<Row>[], file: string): Block[] {
  if (all.length === 0) return [];
  const shown = all.slice(0, MOST_ROWS);
  const used = wanted.filter(({ cell }) => shown.some((row) => cell(row) !== ''));
  const columns = used.map(({ head, name, remark }) => ({ head, name, remark }));
  const rows = shown.map((row) => used.map(({ cell }) => cell(row)));
  const column = used.findIndex(({ bar }) => bar !== undefined);
  const share = used[column]?.bar;
  const bars = share && { column, shares: shown.map(share) };
  const cut = `The first ${MOST_ROWS} of ${formatNumber(all.length)} rows are shown; ${file} has them all.`;
  return [{ kind: 'table', table: { columns, rows, bars } }, ...(shown.length < all.length ? note(cut) : [])];
}

/** A part of a study's view, as the terminal prints it too. */
export function viewBlocks({ heading, table, notes = [], isMethod }: Section): Block[] {
  const rows: Block[] = table === undefined || table.rows.length === 0 ? [] : [{ kind: 'table', table }];
  const count = table?.rows.length ?? 0;
  const shown = count > MOST_OPEN_STUDY_ROWS ? fold(`The table, of ${formatNumber(count)} rows`, rows) : rows;
  return (isMethod ? fold : headed)(heading, [...shown, ...notes.flatMap((text) => paragraph(text))]);
}
