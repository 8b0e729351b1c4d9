export interface Metric {
  doc: string;
}

export type Metrics = Record<string, Metric>;

/** Records one event. `subject` is a name such as a weapon's. A miss emits 0. */
export type Emitter = (amount: number, side?: number, subject?: string) => void;

export type Emit<M> = { readonly [Name in keyof M]: Emitter };

/** The built-in metric: the number of actions applied. */
export const LENGTH = 'length';

/** Declares something to count, which `emit` then has a function for. */
export function metric(doc = ''): Metric {
  return { doc };
}

export function createEmit(metrics: Metrics | undefined, emitterFor: (name: string) => Emitter): Emit<Metrics> {
  return Object.fromEntries(Object.keys(metrics ?? {}).map((name) => [name, emitterFor(name)]));
}

const ignore: Emitter = () => {};

/** For moves that are only imagined: search emits nothing. */
export function silentEmit(metrics: Metrics | undefined): Emit<Metrics> {
  return createEmit(metrics, () => ignore);
}
