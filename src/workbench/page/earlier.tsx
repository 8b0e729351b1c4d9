import { useState } from 'preact/hooks';
import type { RunDiff } from '../../run/history.ts';
import { Button, count, Empty, Failure, Frame, Loading, moment } from './parts.tsx';
import { ask, useLoaded } from './store.ts';

const MOST_LISTED = 40;

/** The kept runs of a question, and how the latest differs from any one of them. */
export function Earlier({ file, when }: { file: string; when: number }) {
  const { value: kept, error } = useLoaded(() => ask('earlier', { file }), [file, when]);
  const [picked, setPicked] = useState<number>();
  const [isReading, setReading] = useState(false);
  const number = picked ?? kept?.[0]?.number;
  const diff = useLoaded(async () => number && ask('compare', { file, number }), [file, when, number]);
  if (kept === undefined) return error ? <Failure text={error} /> : <Loading />;
  if (number === undefined) {
    return (
      <Empty title="There is no earlier run">
        Change the game and run this question again. The two answers are then compared here.
      </Empty>
    );
  }
  if (isReading) return <EarlierReport file={file} number={number} onClose={() => setReading(false)} />;
  return (
    <div class="earlier">
      <div class="card flush">
        {kept.map((run) => (
          <button
            key={run.number}
            type="button"
            class="line"
            aria-pressed={run.number === number}
            onClick={() => setPicked(run.number)}
          >
            <span>
              <strong>
                Run {run.number}
                {run.when && `, ${moment(run.when)}`}
              </strong>
              <span class="muted">{run.answer}</span>
            </span>
          </button>
        ))}
      </div>
      <section class="card" aria-label="The comparison">
        <div class="row">
          <h2 class="spacer">From run {number} to the latest</h2>
          <Button onClick={() => setReading(true)}>Read the report of run {number}</Button>
        </div>
        {diff.isLoading ? (
          <Loading />
        ) : diff.error ? (
          <Failure text={diff.error} />
        ) : diff.value ? (
          <Difference {...diff.value} />
        ) : null}
      </section>
    </div>
  );
}

function EarlierReport({ file, number, onClose }: { file: string; number: number; onClose(): void }) {
  const { value, error } = useLoaded(() => ask('earlierReport', { file, number }), [file, number]);
  return (
    <>
      <div class="row">
        <h2 class="spacer">The report of run {number}</h2>
        <Button onClick={onClose}>Back to the comparison</Button>
      </div>
      {error ? <Failure text={error} /> : value ? <Frame title="The earlier report" html={value} /> : <Loading />}
    </>
  );
}

function Difference({ changes, moved, compared }: RunDiff) {
  const inputs = changes.filter(({ isRepeat }) => !isRepeat);
  const rest = (all: unknown[]) =>
    all.length > MOST_LISTED && <p class="muted">And {count(all.length - MOST_LISTED)} more.</p>;
  return (
    <>
      <div>
        <h3>What you changed</h3>
        {inputs.length === 0 && <p>No input changed.</p>}
        {inputs.slice(0, MOST_LISTED).map(({ text }) => (
          <p key={text}>{text}</p>
        ))}
        {rest(inputs)}
      </div>
      <div>
        <h3>What moved by more than luck</h3>
        {moved.length === 0 ? (
          <p>
            {compared === 0
              ? 'The two runs have no figure in common.'
              : `None of the ${count(compared)} figures. A small change may need more games to show.`}
          </p>
        ) : (
          <table class="plain">
            <thead>
              <tr>
                <th>Figure, with its 95% interval</th>
                <th class="number">Before</th>
                <th class="number">Now</th>
              </tr>
            </thead>
            <tbody>
              {moved.slice(0, MOST_LISTED).map(({ name, before, after }) => (
                <tr key={name}>
                  <td>{name}</td>
                  <td class="number">{before}</td>
                  <td class="number">{after}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        {rest(moved)}
      </div>
    </>
  );
}
