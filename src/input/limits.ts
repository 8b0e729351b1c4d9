import { int, number } from '../engine/params.ts';

export const MAX_MEGABYTES = 1;
export const MAX_DEPTH = 32;
export const MAX_ALIASES = 200;
/** Counted with YAML aliases expanded, since a few lines of them can stand for millions. */
export const MAX_VALUES = 100_000;

export const GAMES = int(1000, { min: 1, max: 1_000_000_000 });
export const MAX_STEPS = int(100_000, { min: 1, max: 1_000_000_000 });
/** In seconds. */
export const GAME_TIMEOUT = number(60, { min: 0.001, max: 86_400 });

export const MAX_SHEET_MEGABYTES = 16;
/** Of the parts that are read from a workbook, which is a zip archive. */
export const MAX_UNPACKED_MEGABYTES = 32;
/** Cells of one sheet that hold something. */
export const MAX_CELLS = 500_000;
/** Blank ones apart. A cell may hold several. */
export const MAX_CSV_LINES = 100_000;
/** In characters. */
export const MAX_CSV_LINE = 100_000;

/** In one comparison, sweep or sensitivity study. Each keeps its own tally, and its own rows in every table. */
export const MAX_VARIANTS = 2500;
