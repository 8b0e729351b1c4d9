// One game, as the page shows and edits it. This runs a user's code, so it is only ever loaded in game-main.ts.

import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseDocument } from 'yaml';
import { agentNames } from '../agents/spec.ts';
import type { AnyGame, AnyValues } from '../engine/game.ts';
import { mostCopies, randomOf } from '../engine/param-forces.ts';
import { declaredParams, valueAt } from '../engine/param-paths.ts';
import {
  cellOf,
  deriveRow,
  factionsOf,
  type GameRow,
  type GameRows,
  type GameTable,
  nameOfParts,
  ownRows,
  partsOf,
} from '../engine/param-upgrades.ts';
import { isRecord, plainValue } from '../engine/param-values.ts';
import type { ForceParam, Param, Scalar, TableParam } from '../engine/params.ts';
import { valuesOf } from '../engine/resolve-params.ts';
import type { LoadedExperiment } from '../input/experiment.ts';
import { loadGame } from '../input/load-game.ts';
import { InputError, Problems } from '../input/problems.ts';
import { type Entry, readLayers } from '../input/rulebook/layers.ts';
import { decodeText, readBytes } from '../input/text-file.ts';
import { scalarsIn } from '../input/variants.ts';
import { treeOf, Written } from '../input/written.ts';
import { rulebookOf } from '../rulebook/game.ts';
import { TABLES } from '../rulebook/keys.ts';
import { freshSquad, type Situation } from '../rulebook/model.ts';
import { remarkOf } from '../run/events.ts';
import { loadExperiment } from '../run/load-experiment.ts';
import { type Change, StaleError } from './folder.ts';
import { openYaml, settingAt, settingsOf, settingsUnder } from './settings.ts';
import { type Drafts, OpenTable, pathOf } from './tables.ts';
import { type CsvEdit, editCsv, encodedLike } from './text-edit.ts';
import type { Edit, FieldView, ForceView, GameEntry, GameView, OddsView, Problem } from './views.ts';
import { editYaml, typedValue, type YamlEdit } from './yaml-edit.ts';

const MOST_SUGGESTED = 2000;
const MOST_TARGETS = 40;
const MOST_UPGRADED = 5000;

/** A game, with the file that takes its edits. That file need not exist yet. */
export type Subject = Omit<GameEntry, 'questions' | 'setup'> & { setup: string; others: string[] };

const problemsIn = (message: string, isWarning = false): Problem[] =>
  message.split(/\n(?=\S)/).map((text) => ({ ...remarkOf(text), isWarning }));

const refOf = ({ id, kind }: Subject) => (kind === 'built-in' ? id : `./${id}`);

export class OpenGame {
  readonly subject: Subject;
  loaded: LoadedExperiment | undefined;
  private game: AnyGame | undefined;
  private values: AnyValues | undefined;
  private problems: Problem[] = [];
  private readonly layers = new WeakMap<Written, Entry>();

  constructor(subject: Subject) {
    this.subject = subject;
  }

  /** Reads its files again. While they are faulty, the last sound values stand in, so that the fault can be fixed. */
  async load(): Promise<void> {
    const { subject } = this;
    const isAlone = subject.setup === subject.id || !existsSync(subject.setup);
    try {
      this.loaded = await loadExperiment(isAlone ? { game: refOf(subject) } : subject.setup);
      ({ game: this.game, values: this.values } = this.loaded.base);
      this.problems = this.loaded.warnings.flatMap((warning) => problemsIn(warning, true));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.loaded = undefined;
      this.problems = problemsIn(error.message);
      if (subject.kind !== 'rulebook') this.game = await loadGame(refOf(subject), resolve()).catch(() => undefined);
      this.values ??= this.game && valuesOf(this.game.params, {});
    }
  }

  sound(): LoadedExperiment {
    if (this.loaded !== undefined) return this.loaded;
    throw new InputError(this.problems.map(({ text }) => text).join('\n'));
  }

  view(): GameView {
    const { game, values, problems } = this;
    const settings = unlessFaulty(() => this.settings());
    const declared = values === undefined ? [] : declaredParams(game?.params);
    const forces = declared.flatMap(([path, param]) =>
      param.kind === 'force' ? this.force(path, param, settings) : [],
    );
    const units = forces[0]?.units ?? [];
    const scalars = (this.loaded ? scalarsIn(this.loaded.base) : [])
      .filter(({ value }) => value !== '' && value !== '-')
      .sort((one, other) => Number(one.within !== undefined) - Number(other.within !== undefined))
      .slice(0, MOST_SUGGESTED);
    return {
      name: game?.name ?? this.subject.name,
      description: game?.description,
      isSound: this.loaded !== undefined,
      problems,
      tables: this.tablePaths()
        .flatMap((path) => (settings && unlessFaulty(() => this.table(path, settings).view(problems))) ?? [])
        .filter(({ rows, sources }) => rows.length + sources.length > 0),
      fields: declared.flatMap(([path, param]) => this.field(path, param, settings) ?? []),
      forces,
      names: {
        sides: this.loaded?.base.sides ?? [],
        agents: game ? agentNames(game) : [],
        metrics: Object.keys(game?.metrics ?? {}),
        forces: forces.map(({ path }) => path),
        units: [...new Set(units.map(({ unit }) => unit))],
        factions: [...new Set(units.flatMap(({ faction }) => faction ?? []))],
        params: scalars.map(({ path }) => path),
        values: scalars.map(({ value }) => String(value)),
      },
    };
  }

  /** The edits that put these settings in force, wherever each is written. */
  editsFor(advice: Record<string, Scalar>): Edit[] {
    const declared = declaredParams(this.sound().base.game.params);
    return Object.entries(advice).map(([whole, value]): Edit => {
      const [path, param] = declared.find(([start]) => whole.startsWith(`${start}.`)) ?? [whole];
      const rest = whole.slice(path.length + 1);
      if (param?.kind === 'table') {
        const dot = rest.lastIndexOf('.');
        return { table: path, row: rest.slice(0, dot), column: rest.slice(dot + 1), text: String(value) };
      }
      if (param?.kind !== 'force') return { path: whole, value };
      const { counts, random } = this.force(path, param, undefined);
      if (random !== undefined)
        return { path, value: { random: { ...random, [rest.slice('random.'.length)]: value } } };
      return { path, value: { ...Object.fromEntries(counts), [rest]: value } };
    });
  }

  /** What these edits make of the files as they now are. Nothing is written here. */
  plan(edits: readonly Edit[]): Change[] {
    const { setup, others } = this.subject;
    const settings = this.settings();
    const sheets = new Map<string, { delimiter: string; edits: CsvEdit[] }>();
    const documents = new Map<string, YamlEdit[]>();
    const tables = new Map<string, OpenTable>();
    const followers = new Map<string, string[]>();
    const writtenUnder = (map: Written, path: string) =>
      JSON.stringify(settingsUnder(map, path).map(([, at]) => [at.path, at.value]));
    for (const edit of edits) {
      const path = 'table' in edit ? edit.table : edit.path;
      // The game's other questions keep step with its set-up, unless they have a value of their own.
      const follows = (file: string) =>
        unlessFaulty(() => writtenUnder(settingsOf(openYaml(file)), path)) === writtenUnder(settings, path) &&
        (dirname(file) === dirname(setup) || !('table' in edit));
      if (!followers.has(path)) followers.set(path, [setup, ...others.filter(follows)]);
      const drafts: Drafts = {
        csv: (file, delimiter, one) =>
          sheets.get(file)?.edits.push(one) ?? sheets.set(file, { delimiter, edits: [one] }),
        yaml(file, one) {
          for (const each of file === undefined ? (followers.get(path) as string[]) : [file]) {
            if (documents.get(each)?.push(one) === undefined) documents.set(each, [one]);
          }
        },
      };
      if ('table' in edit) {
        if (!this.tablePaths().includes(path)) throw new StaleError(`The game no longer has the table ${path}.`);
        tables.set(path, tables.get(path) ?? this.table(path, settings));
        tables.get(path)?.edit(edit, drafts);
      } else this.setting(edit, settings, drafts);
    }
    const changed = (file: string, edit: (text: string) => string): Change => {
      const before = existsSync(file) ? readBytes(file) : undefined;
      const text =
        before === undefined
          ? `title: Is it fair?\ngame: ${JSON.stringify(refOf(this.subject))}\n`
          : decodeText(before);
      return { path: pathOf(resolve(file)), before, after: encodedLike(before, edit(text)) };
    };
    return [
      ...[...sheets].map(([file, sheet]) => changed(file, (text) => editCsv(text, sheet.delimiter, sheet.edits))),
      ...[...documents].map(([file, some]) => changed(file, (text) => editYaml(text, some, /\.json$/i.test(file)))),
    ];
  }

  odds(wanted: string | undefined, circumstances: Partial<Situation>): OddsView {
    const { game, values } = this.sound().base;
    const rulebook = rulebookOf(game, values)?.rulebook;
    if (rulebook === undefined) throw new InputError('Exact odds need a rulebook.');
    const attackers = [...rulebook.unitNames];
    const carries = (name: string) => rulebook.unit(name).weapons.some(({ weapon }) => weapon.name === wanted);
    const attacker = attackers.find((name) => name === wanted) ?? attackers.find(carries) ?? attackers[0];
    const usual = { cover: false, moved: false, charged: false, melee: false, order: '', round: 1 };
    const situation = { ...usual, ...circumstances, distance: circumstances.distance ?? Number.NaN };
    const squadOf = (name: string) => freshSquad(rulebook.unit(name));
    const targets = attackers.slice(0, MOST_TARGETS).map((name) => {
      const { removed, meanDamage, meanKills, destroyChance, sampled } = rulebook.odds(
        squadOf(attacker),
        squadOf(name),
        situation,
      );
      const atLeast = removed.map((_, wounds) => removed.slice(wounds).reduce((sum, chance) => sum + chance, 0));
      return { name, damage: meanDamage, kills: meanKills, destroy: destroyChance, atLeast, sampled };
    });
    return { attacker, targets };
  }

  private settings(): Written {
    const { setup } = this.subject;
    if (existsSync(setup)) return settingsOf(openYaml(resolve(setup)));
    return new Written({ problems: new Problems(), folder: resolve(), place: () => setup }, treeOf({})).at('params');
  }

  private get isWhole(): boolean {
    return this.subject.kind === 'rulebook' && this.subject.setup === this.subject.id;
  }

  private tablePaths(): string[] {
    if (this.isWhole) return [...TABLES];
    return declaredParams(this.game?.params).flatMap(([path, { kind }]) => (kind === 'table' ? path : []));
  }

  private table(path: string, settings: Written): OpenTable {
    const declared = valueAt(this.game?.params, path) as TableParam | undefined;
    if (!this.isWhole) return new OpenTable({ path, declared, settings });
    const whole: Written[] = [];
    const root = this.layers.get(settings) ?? readLayers(resolve(this.subject.id), new Problems(), new Map());
    this.layers.set(settings, root);
    for (let entry: Entry | undefined = root.members?.get(path); entry?.written.isGiven; entry = entry.under)
      whole.unshift(entry.written);
    return new OpenTable({ path, declared: this.loaded && declared, settings, whole });
  }

  private setting({ path, value, was }: Extract<Edit, { path: string }>, settings: Written, drafts: Drafts): void {
    const param = declaredParams(this.game?.params).find(([known]) => known === path)?.[1];
    const now =
      param?.kind === 'force' ? this.force(path, param, settings) : param && this.field(path, param, settings);
    const shown = now && ('value' in now ? now.value : JSON.stringify(now.random ?? now.counts));
    if (was !== undefined && was !== shown)
      throw new StaleError(`Another program changed ${path}, so your change was not saved.`);
    const written = settingAt(settings, path);
    if (param?.kind === 'force') {
      // A count that is set by its own path would overrule the new list.
      const counts = settingsUnder(settings, path).filter(
        ([, at]) => !written.path.every((key, depth) => at.path[depth] === key),
      );
      for (const [, count] of counts) drafts.yaml(undefined, { keys: count.path, value: undefined });
      if (this.isWhole) return this.rulebookForce(path, value, settings, drafts);
    }
    const isData = this.isWhole && /^\[.*\]$|^\{.*\}$/.test(String(value));
    const typed = typeof value !== 'string' ? value : isData ? parseDocument(value).toJS() : typedValue(value);
    drafts.yaml(undefined, { keys: written.path, value: typed ?? undefined });
  }

  /** A rulebook names both sides or neither, and its counts merge with those of one that it extends. */
  private rulebookForce(changed: string, value: unknown, settings: Written, drafts: Drafts): void {
    for (const [path, param] of declaredParams(this.game?.params)) {
      const written = settingAt(settings, path);
      if (param.kind !== 'force' || (path !== changed && written.isGiven)) continue;
      const { counts, random } = this.force(path, param, settings);
      const army = path === changed ? value : random ? { random } : Object.fromEntries(counts);
      const isMerged = settings.at('extends').isGiven && isRecord(army) && !isRecord(army.random);
      const listed = () => Object.entries(army as object).flatMap(([unit, count]) => new Array(count).fill(unit));
      drafts.yaml(undefined, { keys: written.path, value: isMerged ? listed() : army });
    }
  }

  private field(path: string, param: Param, settings: Written | undefined): FieldView | undefined {
    if (param.kind === 'table' || param.kind === 'force') return undefined;
    const written = settings && settingAt(settings, path);
    const value = written?.isGiven
      ? written.value
      : this.loaded
        ? plainValue(valueAt(this.values, path))
        : param.default;
    const problem = this.problems.find(
      ({ text, isWarning }) => written?.isGiven && !isWarning && text.startsWith(`${written.place}: `),
    );
    return {
      path,
      value:
        typeof value === 'object' ? JSON.stringify(value).replaceAll('"', '').replace(/[,:]/g, '$& ') : String(value),
      kind: param.kind,
      doc: param.doc,
      origin: param.origin,
      ...(('min' in param || 'max' in param) && { min: param.min, max: param.max }),
      choices: param.kind === 'choice' ? param.choices.map(String) : undefined,
      isWritten: written?.isGiven === true,
      problem: problem?.message,
    };
  }

  private force(path: string, force: ForceParam, settings: Written | undefined): ForceView {
    const tableAt = (at: string): GameTable => ({
      path: at,
      columns: (valueAt(this.game?.params, at) as TableParam).columns,
      rows: (valueAt(this.values, at) ?? {}) as GameRows,
    });
    const [units, upgrades] = [
      tableAt(force.table),
      force.upgrades === undefined ? undefined : tableAt(force.upgrades),
    ];
    const entryOf = (name: string, unit: string, row: GameRow) => {
      const [cost, max] = [cellOf(row, 'cost'), mostCopies(row)];
      return {
        name,
        unit,
        cost: typeof cost === 'number' ? cost : undefined,
        faction: factionsOf(row)[0],
        max: Number.isFinite(max) ? max : undefined,
      };
    };
    const names = ownRows(units.rows);
    const extras =
      upgrades && names.length * ownRows(upgrades.rows).length <= MOST_UPGRADED ? ownRows(upgrades.rows) : [];
    const entries = names.flatMap((unit) => [
      entryOf(unit, unit, units.rows[unit]),
      ...extras.flatMap((upgrade) => {
        const parts = { unit, upgrades: [upgrade] };
        const row = deriveRow(parts, units, upgrades as GameTable);
        return typeof row === 'string' ? [] : entryOf(nameOfParts(parts), unit, row);
      }),
    ]);
    const fielded = Object.entries(units.rows).flatMap(([name, row]) => {
      const parts = partsOf(row);
      return parts && !entries.some((entry) => entry.name === name) ? entryOf(name, parts.unit, row) : [];
    });
    // A faulty list is shown as it is written, so that it can be fixed.
    const written = this.loaded ? undefined : settings && settingAt(settings, path).value;
    const list = (written ?? valueAt(this.values, path) ?? []) as string[] | Record<string, number>;
    const random = isRecord(written) && isRecord(written.random) ? (written.random as never) : randomOf(list);
    const counts = Array.isArray(list)
      ? [...new Set(list)].map((name): [string, number] => [String(name), list.filter((unit) => unit === name).length])
      : Object.entries(list).map(([name, count]): [string, number] => [name, Number(count) || 0]);
    return { path, counts: random ? [] : counts, random, units: [...entries, ...fielded] };
  }
}

/** A fault in a file is among the game's problems already. */
function unlessFaulty<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
