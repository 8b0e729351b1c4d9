import { type Recording, type Scene, scenesOf } from '../../findings/recording.ts';
import { htmlFile } from '../page/shell.tsx';
import { playedBy } from '../replay-text.ts';
import { plain } from '../text.ts';
import { BoardView } from './board.tsx';
import { Controls } from './controls.tsx';
import { Log } from './log.tsx';
import { activeIn, type Marks } from './pieces.tsx';
import { endingOf, gapIn, omissionsOf } from './words.ts';

export const VIEWER_ASSETS = ['board.css', 'controls.css', 'log.css', 'viewer.css', 'viewer.js'];

/** Marks a file as one that `replay --html` wrote, and so may write again. */
export const REPLAY_MARK = 'evenkeel-replay';

interface Props {
  recording: Recording;
  /** By side. */
  colours: readonly string[];
}

/** All of a game is drawn here, ahead of time. The script in the page only chooses which step shows. */
export function Viewer({ recording, colours }: Props) {
  const { steps, length, game } = recording;
  const sides = recording.sides.map((side, index) => ({ ...side, colour: colours[index] }));
  const scenes = scenesOf(recording);
  return (
    <section class="viewer" aria-label={`Replay of game ${game}`} tabIndex={-1}>
      <ul class="sides">
        {sides.map(({ name, agent, colour }) => (
          <li style={`--side:${colour}`}>
            <strong>{plain(name)}</strong> {plain(playedBy(agent))}
          </li>
        ))}
      </ul>
      {omissionsOf(recording).map((text) => (
        <p class="omission">{plain(text)}</p>
      ))}
      <div class={scenes.length > 0 ? 'panes' : 'panes log-alone'}>
        {scenes.length > 0 && (
          <BoardView scenes={scenes} sides={sides} marks={marksOf(recording, scenes)} gap={gapIn(recording)} />
        )}
        {steps.length > 0 && <Controls steps={steps} length={length} sides={sides} />}
        <Log recording={recording} sides={sides} ending={endingOf(recording)} />
      </div>
    </section>
  );
}

/** A scene names the piece about to act, so a decision takes its piece from the scene before it. */
function marksOf({ steps }: Recording, scenes: readonly Scene[]): Marks[] {
  return steps.map(({ part, piece, target }, index) => {
    if (part !== undefined) return { acting: piece === undefined ? [] : [piece], target };
    return { acting: index === 0 ? [] : activeIn(scenes[index - 1]) };
  });
}

interface Page extends Props {
  /** The game's name. */
  name: string;
  seed: string;
}

/** One replay as a whole HTML file. */
export function replayPage({ name, seed, recording, colours }: Page): string {
  const title = `${name}, game ${recording.game}`;
  const body = (
    <main class={REPLAY_MARK}>
      <header>
        <h1>{plain(title)}</h1>
        <p class="subject">{plain(`Variant “${recording.variant}”, seed ${seed}. ${endingOf(recording)}`)}</p>
      </header>
      <Viewer recording={recording} colours={colours} />
    </main>
  );
  return htmlFile({ title, assets: ['report.css', 'tooltips.js', ...VIEWER_ASSETS], body });
}
