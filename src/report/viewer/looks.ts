import type { Look } from '../../findings/recording.ts';

export interface Paint {
  fill: string;
  /** For edges, the motif and a mark. */
  ink: string;
  /** A relative path from a cell's centre, so that terrain is never told by its colour alone. */
  motif?: string;
}

/** All are muted, which leaves strong colour to the sides. */
export const LOOKS: Record<Look, Paint> = {
  floor: { fill: '#f1eee6', ink: '#8a8472' },
  void: { fill: '#ffffff', ink: '#aab2bb' },
  space: { fill: '#1c2438', ink: '#7483ad' },
  wall: { fill: '#59616c', ink: '#262c34' },
  rock: { fill: '#b3aca3', ink: '#625b52', motif: 'm-11 7l7-14l5 9l3-5l7 10' },
  rubble: { fill: '#d6d0c8', ink: '#7a7166', motif: 'm-11-3l5-4l2 5zm13-6l7 2l-4 4zm-4 13l6-1l-1 6z' },
  forest: { fill: '#bcd9ae', ink: '#55804a', motif: 'm0 10v-5m-7 0l7-14l7 14z' },
  swamp: { fill: '#c7cca0', ink: '#6d7540', motif: 'm-10 6h20m-10 0v-12m-4 12l-3-8m11 8l3-8' },
  water: { fill: '#9dc3e2', ink: '#4479a6', motif: 'm-10-4q5-5 10 0t10 0m-20 9q5-5 10 0t10 0' },
  shallows: { fill: '#d3e8f0', ink: '#6a9db5', motif: 'm-10 0q5-5 10 0t10 0' },
  sand: { fill: '#e9d8bd', ink: '#a38b4d', motif: 'm-8-4h1m12-3h1m-6 13h1' },
  hazard: { fill: '#f0c3b8', ink: '#b0584a', motif: 'm-10 2l12-12m-10 18l16-16m-10 18l12-12' },
  objective: { fill: '#fbeaa0', ink: '#8f6d00', motif: 'm0-9l7 9l-7 9l-7-9z' },
};

/** Black or white, whichever reads better on a colour written as `#rrggbb`. */
export function textOn(colour: string): string {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue > 140 ? '#111' : '#fff';
}
