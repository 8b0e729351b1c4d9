import type { Examination } from './examination.ts';
import { Breach, type FaultKind } from './faults.ts';
import { type LineUp, labelOf } from './players.ts';
import { type Recording, record } from './record.ts';
import { replayEveryWay } from './replays.ts';

/** With no number of games asked for, a check ends at whichever of these comes first. */
const USUAL = { games: 300, steps: 10_000 };
const WHIMS = 0.2;
/** Search is slow, and is played only to see that it can be. */
const SEARCHES: LineUp[] = [
  { agent: 'greedy', whims: 0.5, decisions: 10 },
  { agent: 'mcts:8', whims: 0.5, decisions: 3 },
];

/** After one of these, further games would be too slow, or would start from what earlier ones left behind. */
const FINAL: FaultKind[] = ['endless', 'outside state'];

export interface Extent {
  games: number;
  steps: number;
}

/** Plays the games of a check, and counts them in `played`. */
export function* playProgramme(exam: Examination, wanted: number | undefined, played: Extent): Generator<void> {
  const { findings } = exam;
  const scripts = Object.keys(exam.game.agents ?? {});
  const waiting: LineUp[] = [{ agent: 'random' }, ...scripts.map((agent) => ({ agent }))];
  // Search starts the first script from any position.
  if (scripts.length > 0) waiting.push({ agent: scripts[0], whims: WHIMS });
  waiting.push(...SEARCHES);
  const everyoneOnce = waiting.length;
  const goesOn = ({ games, steps }: Extent) =>
    wanted === undefined ? games < everyoneOnce || (games < USUAL.games && steps < USUAL.steps) : games < wanted;

  while (waiting.length > 0 && goesOn(played)) {
    const lineUp = waiting.shift() as LineUp;
    const isSearch = SEARCHES.includes(lineUp);
    // Search would only trip over a fault that is known already.
    if (isSearch && findings.faults.length > 0) continue;
    const recording = yield* examine(exam, played.games++, lineUp);
    played.steps += recording?.length ?? findings.step;
    if (recording?.isCapped) yield* judgeCapped(exam, recording, scripts[0]);
    else if (!isSearch) waiting.push(lineUp);
    if (findings.faults.some(({ kind }) => FINAL.includes(kind))) return;
  }
}

function* examine(exam: Examination, number: number, lineUp: LineUp): Generator<void, Recording | undefined> {
  const { findings } = exam;
  findings.game = number;
  findings.agent = labelOf(lineUp);
  try {
    const recording = yield* record(exam, number, lineUp);
    // After any other fault, a replay would differ and blame the wrong thing.
    if (findings.faults.length === 0) yield* replayEveryWay(exam, recording);
    return recording;
  } catch (breach) {
    if (!(breach instanceof Breach)) throw breach;
    findings.add(breach.kind, breach.message, { cause: breach.cause });
    return undefined;
  }
}

/** Aimless play may rightly take very long, so the fault is for play with a purpose not to end either. */
function* judgeCapped(exam: Examination, { number, lineUp }: Recording, purposeful = 'greedy'): Generator<void> {
  const { findings, maxSteps } = exam;
  const label = labelOf(lineUp);
  const stillGoing = `still going after ${maxSteps.toLocaleString('en')} actions`;
  if (label !== purposeful) {
    const second = yield* examine(exam, number, { agent: purposeful });
    if (!second?.isCapped) {
      findings.warn('capped', `Game ${number} was ${stillGoing} when played by ${label}.`);
      return;
    }
  }
  findings.step = maxSteps;
  findings.add('endless', `The game never ends: it was ${stillGoing}.`);
}
