import type { RecordedStep } from '../../findings/recording.ts';
import { stepNumber } from '../replay-text.ts';
import type { Cast } from './pieces.tsx';

const BUTTONS = [
  { does: 'first', label: 'To the set-up (Home)', icon: 'M4 4h2v12H4zM16 4v12L7 10z' },
  { does: 'back', label: 'Step back (←)', icon: 'M13 3l1.5 1.5L9 10l5.5 5.5L13 17l-7-7z' },
  { does: 'play', label: 'Play (Space)', icon: 'M6 3v14l11-7z' },
  { does: 'on', label: 'Step on (→)', icon: 'M7 3L5.5 4.5L11 10l-5.5 5.5L7 17l7-7z' },
  { does: 'last', label: 'To the end (End)', icon: 'M14 4h2v12h-2zM4 4v12l9-6z' },
];
const PAUSE = 'M5 4h3v12H5zM12 4h3v12h-3z';
/** Steps a second. */
const SPEEDS = [1, 2, 5, 15];
const USUAL_SPEED = 2;

interface Props {
  steps: readonly RecordedStep[];
  length: number;
  sides: Cast['sides'];
}

/** The style sheet hides the buttons and the slider until a script can work them. A browser must not restore their old values. */
export function Controls({ steps, length, sides }: Props) {
  const last = steps.length - 1;
  const hasProspects = steps.some(({ prospects }) => prospects !== undefined);
  return (
    <div class="controls">
      <div class="buttons">
        {BUTTONS.map(({ does, label, icon }) => (
          <button
            type="button"
            data-does={does}
            aria-label={label}
            title={label}
            aria-pressed={does === 'play' ? false : undefined}
          >
            <svg viewBox="0 0 20 20" aria-hidden="true">
              <path d={icon} />
              {does === 'play' && <path d={PAUSE} />}
            </svg>
          </button>
        ))}
        <select autocomplete="off" aria-label="Steps a second">
          {SPEEDS.map((speed) => (
            <option value={speed} selected={speed === USUAL_SPEED}>
              {speed} / s
            </option>
          ))}
        </select>
        <span class="count">
          Step <output>{stepNumber(steps[last])}</output> of {length}
        </span>
      </div>
      <div class={hasProspects ? 'timeline with-prospects' : 'timeline'}>
        {hasProspects && <Prospects steps={steps} sides={sides} />}
        <input type="range" autocomplete="off" aria-label="Step" min="0" max={last} value={last} />
      </div>
      {hasProspects && (
        <p class="hint">
          The lines are the game’s own rough score for each side. Higher is better, but it is not a chance of winning.
        </p>
      )}
      <div class="switches">
        <button type="button" data-switch="whole-board" aria-pressed="false">
          Whole board
        </button>
        <button type="button" data-switch="all-lines" aria-pressed="false">
          Bookkeeping
        </button>
      </div>
    </div>
  );
}

function Prospects({ steps, sides }: Omit<Props, 'length'>) {
  const pointsOf = (side: number) =>
    steps
      .flatMap(({ prospects }, step) => (prospects ? `${step},${Math.round(100 * (1 - prospects[side]))}` : []))
      .join(' ');
  const lines = sides.map(({ colour }, side) => ({ colour, points: pointsOf(side) }));
  const width = Math.max(1, steps.length - 1);
  return (
    <svg viewBox={`0 -4 ${width} 108`} preserveAspectRatio="none" aria-hidden="true">
      <path class="half" d={`M0 50H${width}`} />
      {lines.map(({ colour, points }, side) => {
        // Team-mates have one line, which would otherwise take the colour of the last alone.
        const sharers = lines.flatMap((line, other) => (line.points === points ? other : []));
        const dashes = sharers.length > 1 && {
          'stroke-dasharray': `6 ${6 * (sharers.length - 1)}`,
          'stroke-dashoffset': -6 * sharers.indexOf(side),
        };
        return <polyline points={points} stroke={colour} {...dashes} />;
      })}
    </svg>
  );
}
