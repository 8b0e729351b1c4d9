import type { RecordedStep, Recording } from '../../findings/recording.ts';
import type { Effect } from '../../findings/replay.ts';
import { counted } from '../numbers.ts';
import { effectLine, isBookkeeping, stepNumber } from '../replay-text.ts';
import { plain } from '../text.ts';
import type { Cast } from './pieces.tsx';
import { skippedBefore } from './words.ts';

/** Every step, with its rolls and events. */
export function Log({ recording, sides, ending }: { recording: Recording; sides: Cast['sides']; ending: string }) {
  const { steps, closing } = recording;
  const words = { sides: sides.map(({ name }) => name), docs: recording.docs };
  const classOf = (effect: Effect) => {
    if (isBookkeeping(effect, words)) return 'bookkeeping';
    return 'metric' in effect && effect.amount !== 0 ? 'event' : undefined;
  };
  const line = (effect: Effect) => <span class={classOf(effect)}>{plain(effectLine(effect, words))}</span>;
  const entry = (step: RecordedStep, index: number) => {
    const { side, text, choices, effects, unlisted } = step;
    const skipped = skippedBefore(steps, index);
    const actor = side === undefined ? undefined : sides[side];
    return (
      <>
        {skipped > 0 && <li class="gap">{counted(skipped, 'step')} left out</li>}
        <li data-step={stepNumber(step)} style={actor && `--side:${actor.colour}`}>
          {actor && <strong>{plain(actor.name)}:</strong>} {plain(text)}
          {choices === 1 && <em> (no choice)</em>}
          {effects.map(line)}
          {unlisted !== undefined && <span>and {unlisted} more</span>}
        </li>
      </>
    );
  };
  return (
    <div class="log">
      <ol aria-label="What happened">
        {steps.map(entry)}
        <li class="ending">
          <strong>{plain(ending)}</strong>
          {closing.map(line)}
        </li>
      </ol>
    </div>
  );
}
