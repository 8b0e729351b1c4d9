import type { Progress } from '../play/runner.ts';
import type { ProgressEvent } from '../run/events.ts';
import { complain } from './terminal.ts';

const PIPED_EVERY_MILLIS = 5000;
const PIPED_AT_MOST_MILLIS = 60_000;
const PACE_SECONDS = 30;
const NO_END_MILLIS = 5000;
const NO_END =
  'Still playing: no game has ended yet. Long games and agents that search, such as mcts, are slow. ' +
  'To see whether the games can end at all, try --agents random.';

export interface ProgressView {
  update(progress: ProgressEvent): void;
  /** Clears the bar, so that a line can be printed. The next update draws it again. */
  clear(): void;
}

const whole = (count: number) => Math.round(count).toLocaleString('en');

/** A bar on a terminal; an occasional plain line when standard error is piped. */
export async function showProgress(): Promise<ProgressView> {
  const view = process.stderr.isTTY ? await bar() : lines();
  let pace: Pace | undefined;
  let noEndDue: number | undefined;
  return {
    update(progress) {
      if (pace === undefined && progress.resumed > 0) complain(`Resuming after ${whole(progress.resumed)} games.`);
      pace ??= new Pace();
      noEndDue ??= performance.now() + NO_END_MILLIS;
      if (!progress.hasAnyEnded && performance.now() >= noEndDue) {
        noEndDue = Infinity;
        view.stop();
        complain(NO_END);
      }
      view.show(progress, pace.describe(progress, performance.now() / 1000));
    },
    clear: view.stop,
  };
}

interface View {
  show(progress: Progress, text: string): void;
  stop(): void;
}

async function bar(): Promise<View> {
  const { SingleBar, Presets } = await import('cli-progress');
  const options = { format: '{bar} {percentage}% {text}', barsize: 20, clearOnComplete: true, linewrap: true };
  const single = new SingleBar({ ...options, gracefulExit: false }, Presets.shades_classic);
  return {
    show({ done, total }, text) {
      if (!single.isActive) single.start(total, done, { text });
      single.setTotal(total);
      single.update(done, { text });
    },
    stop: () => single.stop(),
  };
}

/** Lines come less often as the run goes on, so that hours do not fill a log. */
function lines(): View {
  let wait = PIPED_EVERY_MILLIS;
  let due = performance.now() + wait;
  return {
    show({ done }, text) {
      if (done === 0 || performance.now() < due) return;
      complain(text);
      wait = Math.min(wait * 1.25, PIPED_AT_MOST_MILLIS);
      due = performance.now() + wait;
    },
    stop() {},
  };
}

/** Goes by the last half minute, since workers come and go, and leaves out the time that they take to start. */
export class Pace {
  private readonly marks: { done: number; seconds: number }[] = [];

  describe({ done, total, resumed }: Progress, seconds: number): string {
    const { marks } = this;
    const count = `${whole(done)} of ${whole(total)} games`;
    if (done === resumed) return count;
    marks.push({ done, seconds });
    while (marks.length > 2 && seconds - marks[1].seconds >= PACE_SECONDS) marks.shift();
    const span = seconds - marks[0].seconds;
    const rate = (done - marks[0].done) / span;
    if (span < 1 || rate === 0) return count;
    return `${count}, ${rate < 10 ? rate.toPrecision(2) : whole(rate)} a second, ${duration((total - done) / rate)} left`;
  }
}

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
