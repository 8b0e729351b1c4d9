import { clone } from '../engine/copy.ts';
import { deriveKey, KeyedDice } from '../engine/dice.ts';
import { type Action, type AnyPlay, kindOf } from '../engine/game.ts';
import { type Outcome, scoreOf } from '../engine/outcome.ts';
import { isRecord } from '../engine/param-values.ts';
import type { Piece, Scene } from '../engine/scene.ts';
import { runKey } from '../engine/seed.ts';
import type { Effect } from '../findings/replay.ts';
import { InputError } from '../input/problems.ts';
import { type LoadedVariant, seat } from '../play/seating.ts';
import { described, docsOf, watchedPlay } from '../replay/replay-game.ts';
import { effectLines } from '../report/replay-text.ts';
import { listed } from '../report/text.ts';
import type { SeatView } from './views.ts';

/** A fact counts as known if it is the same in this many redraws of the secrets. */
const WORLDS = 64;
const FEW_WORLDS = 12;
const UNSEEN = 'played, in a way that you cannot see';
const MOST_LOGGED = 150;
const MOST_FACTS = 60;
const UNKNOWN = '?';

/** One game, with a person in one seat and the computer in the others. */
export class SeatedGame {
  /** What the person has chosen so far. */
  readonly chosen: Action[] = [];
  private readonly loaded: LoadedVariant;
  private readonly side: number;
  private readonly match: ReturnType<typeof seat>;
  private readonly play: AnyPlay;
  private readonly effects: Effect[] = [];
  private readonly log: SeatView['log'] = [];
  private readonly state: unknown;
  private outcome: Outcome | undefined;
  private steps = 0;

  constructor(loaded: LoadedVariant, side: number, seed: string, maxSteps: number) {
    this.loaded = loaded;
    this.side = side;
    this.match = seat(loaded, runKey(seed), maxSteps);
    const { game, rules, matchDice, agents } = this.match;
    const narrate = (text: string) => this.hasSecrets || this.note({ text: String(text), details: [] });
    this.play = { ...watchedPlay(loaded, rules, matchDice.game, this.effects), narrate };
    matchDice.begin(0);
    for (const agent of agents) agent.begin();
    this.state = game.setup(this.play);
    this.effects.length = 0;
    this.playOn();
  }

  choose(action: Action): void {
    if (!this.legal().includes(action))
      throw new InputError('That move is not allowed now. If the rules have changed, start a new game.');
    this.chosen.push(action);
    this.apply(this.side, action);
    this.playOn();
  }

  view(): Omit<SeatView, 'sides'> {
    const { game, rules } = this.match;
    const worlds = this.worlds(this.side);
    const scenes = game.scene && worlds.map((world) => structuredClone(game.scene?.(world, rules) as Scene));
    return {
      scene: scenes && sharedScene(scenes, this.hasSecrets ? undefined : this.side),
      known: scenes ? undefined : factsOf(shared(worlds)).slice(0, MOST_FACTS),
      hasSecrets: this.hasSecrets,
      log: this.log.slice(-MOST_LOGGED),
      actions: this.legal().map((action) => ({ action, text: this.label(action, worlds), kind: kindOf(game, action) })),
      ending: this.isOver ? this.ending() : undefined,
    };
  }

  private get hasSecrets(): boolean {
    return this.match.game.resample !== undefined;
  }

  private get isOver(): boolean {
    return Boolean(this.outcome) || this.steps >= this.match.maxSteps;
  }

  private legal(): Action[] {
    return this.isOver ? [] : [...this.match.game.actions(this.state, this.match.rules)];
  }

  /** Plays until the person has a real choice. */
  private playOn(): void {
    const { game, rules, agents } = this.match;
    for (this.outcome = game.outcome(this.state, rules); !this.isOver; this.outcome = game.outcome(this.state, rules)) {
      const [side, actions] = [game.actor(this.state), this.legal()];
      if (actions.length === 0) throw new Error('actions gave nothing to do, yet outcome says that play goes on');
      if (side === this.side && actions.length > 1) return;
      this.apply(side, actions.length === 1 ? actions[0] : agents[side].choose(this.state, actions));
    }
  }

  /** A game does not say which moves are public. One counts as such if its maker knows no more than the person does. */
  private apply(side: number, action: Action): void {
    const text = this.knowsAlike(side) ? this.label(action, this.worlds(this.side)) : undefined;
    const entry = { side, text: text ?? UNSEEN, details: [] };
    this.note(entry);
    this.match.game.apply(this.state, action, this.play);
    if (!this.knowsAlike(side)) entry.text = UNSEEN;
    this.note();
    // Even the number of secret moves may tell something.
    const before = this.log.at(-2);
    if (entry.text === UNSEEN && before?.text === UNSEEN && before.side === side) this.log.pop();
    this.steps++;
  }

  private knowsAlike(side: number): boolean {
    if (side === this.side || !this.hasSecrets) return true;
    return isSame([side, this.side].map((each) => this.worlds(each, FEW_WORLDS)));
  }

  /** Puts the dice so far under the last entry, and starts a new one. Dice may be secret, so a game with secrets shows none. */
  private note(entry?: SeatView['log'][number]): void {
    const effects = this.effects.splice(0);
    const lines = this.hasSecrets
      ? []
      : effectLines(effects, { sides: this.loaded.sides, docs: docsOf(this.match.game) });
    this.log.at(-1)?.details.push(...lines.filter((line) => !line.startsWith('(Bookkeeping')));
    if (entry !== undefined) this.log.push(entry);
  }

  /** The ways that things may stand, for all that a side knows. The true state is not among them. */
  private worlds(side: number, count = WORLDS): unknown[] {
    const { game, rules } = this.match;
    if (!this.hasSecrets || this.outcome) return [this.state];
    const dice = new KeyedDice(deriveKey([0, 0, 0, 0], 'seat'));
    return Array.from({ length: count }, (_, index) => {
      const world = clone(this.state, rules);
      dice.begin(index);
      game.resample?.(world, side, { ...rules, dice });
      return world;
    });
  }

  private label(action: Action, worlds: unknown[]): string {
    const { game, rules } = this.match;
    const texts = new Set(worlds.map((world) => described(game, world, action, rules)));
    return texts.size === 1 ? [...texts][0] : described({ ...game, describe: undefined }, undefined, action, rules);
  }

  private ending(): string {
    const { outcome, loaded } = this;
    if (!outcome) return 'The game was stopped at the step limit.';
    const winners = loaded.sides.filter((_, side) => scoreOf(outcome, side) > 0);
    const verdict =
      outcome.result === 'draw'
        ? 'It is a draw.'
        : scoreOf(outcome, this.side) > 0
          ? 'You won.'
          : `You lost${winners.length > 0 ? ` to ${listed(winners)}` : ''}.`;
    return `${verdict} ${loaded.game.ending?.(this.state, this.match.rules) ?? ''}`.trim();
  }
}

const isSame = (values: unknown[]) => new Set(values.map((value) => JSON.stringify(value))).size === 1;

/** What all the scenes agree on. With no way to redraw secrets, the face-down pieces of all but `owner` are masked. */
function sharedScene(scenes: Scene[], owner: number | undefined): Scene {
  const [first] = scenes;
  const inAll = <Item>(itemsOf: (scene: Scene) => readonly Item[] | undefined) => {
    const others = scenes.slice(1).map((scene) => new Set(itemsOf(scene)?.map((item) => JSON.stringify(item))));
    return itemsOf(first)?.filter((item) => others.every((items) => items.has(JSON.stringify(item))));
  };
  const pieces = first.pieces.flatMap((piece, index): Piece[] => {
    const here = ({ x, y, side }: Piece) => x === piece.x && y === piece.y && side === piece.side;
    const versions = scenes.map(
      (scene) => scene.pieces.find((other) => other.id === piece.id && here(other)) ?? scene.pieces.find(here),
    );
    if (versions.includes(undefined)) return [];
    if (isSame(versions) && !(piece.hidden && owner !== undefined && piece.side !== owner)) return [piece];
    const { x, y, side, name } = piece;
    const isNamed = owner === undefined && versions.every((other) => other?.name === name);
    const agreed = Object.entries(piece).filter(([key]) =>
      isSame(versions.map((other) => Reflect.get(other ?? {}, key))),
    );
    return [
      {
        ...(isNamed ? { name, ...Object.fromEntries(agreed) } : { name: 'Unknown', mark: UNKNOWN, hidden: true }),
        id: `?${index}`,
        x,
        y,
        side,
      },
    ];
  });
  return {
    board: first.board,
    terrain: inAll(({ terrain }) => terrain),
    pieces,
    status: inAll(({ status }) => status),
  };
}

/** A value with every part on which the versions differ left unknown. */
function shared(versions: unknown[]): unknown {
  const all = versions.map((version) => (ArrayBuffer.isView(version) ? Array.from(version as Uint8Array) : version));
  const [first] = all;
  const at = (key: string | number) => shared(all.map((version) => Reflect.get(version as object, key)));
  if (all.every(Array.isArray))
    return isSame(all.map(({ length }) => length)) ? all[0].map((_, index) => at(index)) : UNKNOWN;
  if (all.every(isRecord)) {
    const keys = all.map((version) => Object.keys(version));
    return isSame(keys) ? Object.fromEntries(keys[0].map((key) => [key, at(key)])) : UNKNOWN;
  }
  return isSame(all) ? first : UNKNOWN;
}

function factsOf(value: unknown, name = ''): [string, string][] {
  const isPlain = (part: unknown) => typeof part !== 'object' || part === null;
  if (isPlain(value)) return [[name, String(value)]];
  if (Array.isArray(value) && value.every(isPlain)) return [[name, value.join(', ') || 'none']];
  return Object.entries(value as object).flatMap(([key, part]) =>
    factsOf(part, `${name} ${Array.isArray(value) ? Number(key) + 1 : key}`.trim()),
  );
}
