import type { RecordedStep, Recording } from '../../findings/recording.ts';
import type { Effect } from '../../findings/replay.ts';
import { counted } from '../numbers.ts';
import { effectLine } from '../replay-text.ts';
import { plain } from '../text.ts';
import type { Cast } from './pieces.tsx';

/** Every step, with its rolls and events. */
export function Log({ recording, sides, ending }: { recording: Recording; sides: Cast['sides']; ending: string }) {
  const { steps, closing } = recording;
  const names = sides.map(({ name }) => name);
  const line = (effect: Effect) => (
    <span class={'metric' in effect && effect.amount !== 0 ? 'event' : undefined}>
      {plain(effectLine(effect, { sides: names, docs: recording.docs }))}
    </span>
  );
  const entry = ({ number, side, text, choices, effects, unlisted }: RecordedStep, index: number) => {
    const skipped = index === 0 ? 0 : number - steps[index - 1].number - 1;
    const actor = side === undefined ? undefined : sides[side];
    return (
      <>
        {skipped > 0 && <li class="gap">{counted(skipped, 'step')} left out</li>}
        <li data-step={number} style={actor && `--side:${actor.colour}`}>
          {actor && <strong>{plain(actor.name)}</strong>} {plain(text)}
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
