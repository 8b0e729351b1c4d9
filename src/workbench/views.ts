// What the server and the page say to each other. Paths start from the folder, and have forward slashes.

import type { Origin, RandomForce, Scalar } from '../engine/params.ts';
import type { Scene } from '../engine/scene.ts';
import type { Answer } from '../report/answer.ts';
import type { ProgressEvent, Remark } from '../run/events.ts';

export interface FolderView {
  name: string;
  games: GameEntry[];
  /** What undo and redo would do. */
  undo?: string;
  redo?: string;
}

export interface GameEntry {
  /** Its file, or the name of a built-in game. */
  id: string;
  name: string;
  kind: 'rulebook' | 'code' | 'built-in';
  /** The file that takes its edits: the rulebook, or else its first plain question. */
  setup?: string;
  questions: QuestionEntry[];
}

export interface QuestionEntry {
  file: string;
  title: string;
  /** Its results folder. */
  results: string;
  answer?: StoredAnswer;
}

export interface StoredAnswer extends Answer {
  isComplete: boolean;
  /** In milliseconds since 1970. */
  when: number;
  /** What has changed since. */
  stale?: string;
  /** The settings that it advises, by path. */
  advice: { path: string; from?: Scalar; to: Scalar }[];
  variants: string[];
  files: string[];
}

export interface Problem extends Remark {
  isWarning: boolean;
}

export interface GameView {
  name: string;
  description?: string;
  /** False while its problems keep it from being played. */
  isSound: boolean;
  problems: Problem[];
  tables: TableView[];
  fields: FieldView[];
  forces: ForceView[];
  /** What a form may offer, by the kind of name. `values` are those of `params`. */
  names: Record<NameKind | 'values', string[]>;
}

export type NameKind = 'sides' | 'agents' | 'metrics' | 'forces' | 'units' | 'factions' | 'params';

export interface TableView {
  path: string;
  /** The sheets that it is read from, the lowest layer first. */
  sources: string[];
  /** The first holds the names, and its key is empty. */
  columns: { key: string; heading: string; doc?: string; isNumber?: boolean }[];
  /** Cells as they are written. */
  rows: string[][];
  /** Cells that have a problem, or an edit that lies over a sheet. */
  marks: { row: string; column: string; problem?: string; under?: string }[];
}

export interface FieldView {
  path: string;
  value: string;
  kind: string;
  doc?: string;
  origin?: Origin;
  min?: number;
  max?: number;
  choices?: string[];
  /** It stands in the file, and is no default. */
  isWritten: boolean;
  problem?: string;
}

export interface ForceView {
  path: string;
  counts: [unit: string, count: number][];
  random?: RandomForce;
  /** Each unit, and after it the same unit with each upgrade that it may take. */
  units: { name: string; unit: string; cost?: number; faction?: string; max?: number }[];
}

/** `was` is what the page showed. If the file now says otherwise, the edit is refused. */
export type Edit =
  | { table: string; row: string; column: string; text: string; was?: string }
  | { table: string; add: string; cells: Record<string, string> }
  | { table: string; remove: string }
  /** A value of `null` takes the setting out of the file. */
  | { path: string; value: unknown; was?: string };

export interface OddsView {
  attacker: string;
  /** `atLeast[n]` is the chance of removing n wounds or more. */
  targets: { name: string; damage: number; kills: number; destroy: number; atLeast: number[]; sampled?: number }[];
}

export interface RunView {
  file: string;
  status: 'waiting' | 'running' | 'stopping' | 'complete' | 'stopped' | 'failed';
  progress?: ProgressEvent;
  secondsLeft?: number;
  /** What has changed and moved since the run before. */
  since?: string;
  problems: Problem[];
}

export interface SeatView {
  sides: { name: string; colour: string }[];
  scene?: Scene;
  /** For a game with no board: the parts of its state that this side knows. */
  known?: [name: string, value: string][];
  hasSecrets: boolean;
  log: { side?: number; text: string; details: string[] }[];
  actions: { action: string | number; text: string; kind?: string }[];
  ending?: string;
}

export interface StartView {
  templates: { id: string; name: string; description: string }[];
  builtIn: { id: string; name: string; description: string }[];
  megabytes: number;
}

/** A sheet that was dropped in. */
export interface SheetView {
  file: string;
  sheet?: string;
  headings: string[];
  /** The first few. */
  rows: string[][];
}

/** What some rules ask of a sheet, and our guess at the heading for each. */
export interface Match {
  table: string;
  /** Its index among the sheets. Without one, the rules keep their own table. */
  sheet?: number;
  name?: string;
  columns: { key: string; example: string; heading?: string; fill?: string }[];
}
