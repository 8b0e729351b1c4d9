import { useEffect, useRef, useState } from 'preact/hooks';
import { BoardView } from '../../report/viewer/board.tsx';
import type { SeatView } from '../views.ts';
import { Button, Failure, Frame, Loading, Select, wordsOf } from './parts.tsx';
import { ask, useLoaded } from './store.ts';

const MANY_ACTIONS = 12;

interface Seat {
  side: number;
  seed: string;
  moves: (string | number)[];
}

export function Play({ id, sides }: { id: string; sides: string[] }) {
  const key = `seat ${id}`;
  const [seat, setSeat] = useState<Seat | null>(() => JSON.parse(sessionStorage.getItem(key) ?? 'null'));
  const [isWatching, setWatching] = useState(false);
  useEffect(() => sessionStorage.setItem(key, JSON.stringify(seat)), [key, seat]);
  if (seat) return <Table id={id} seat={seat} onChange={setSeat} />;
  if (isWatching) return <Replay id={id} onClose={() => setWatching(false)} />;
  return (
    <div class="narrow">
      <p class="muted">
        Check that the model plays your game: take a seat against the computer, or watch it play itself.
      </p>
      <div class="choices">
        {sides.map((name, side) => (
          <button
            key={name}
            type="button"
            class="choice"
            onClick={() => setSeat({ side, seed: String(Date.now()), moves: [] })}
          >
            <strong>Play as {name}</strong>
            <span>You choose among the legal moves.</span>
          </button>
        ))}
        <button type="button" class="choice" onClick={() => setWatching(true)}>
          <strong>Watch a game</strong>
          <span>Step through it, with every roll of the dice.</span>
        </button>
      </div>
    </div>
  );
}

/** Any game of a question's run or, with no `file`, of today's rules. */
export function Replay({
  id,
  file,
  variants = [],
  onClose,
}: {
  id: string;
  file?: string;
  variants?: string[];
  onClose?(): void;
}) {
  const [number, setNumber] = useState(0);
  const [variant, setVariant] = useState(variants[0]);
  const { value, error, isLoading } = useLoaded(
    () => ask('replay', { game: id, file, number, variant }),
    [number, variant],
  );
  return (
    <>
      <div class="row bar">
        <label class="check">
          Game
          <input
            class="short"
            type="number"
            min="0"
            value={number}
            onChange={(event) => setNumber(Math.max(0, Math.floor(event.currentTarget.valueAsNumber || 0)))}
          />
        </label>
        {variants.length > 1 && (
          <Select aria-label="Variant" value={variant} options={variants} onChange={setVariant} />
        )}
        <Button onClick={() => setNumber(number + 1)}>Next game</Button>
        {onClose && <Button onClick={onClose}>Close</Button>}
      </div>
      {isLoading ? (
        <Loading>Playing the game again…</Loading>
      ) : error ? (
        <Failure text={error} />
      ) : (
        value && <Frame title="The replay" html={value} />
      )}
    </>
  );
}

function Table({ id, seat, onChange }: { id: string; seat: Seat; onChange(seat: Seat | null): void }) {
  const { value: view, error, isLoading } = useLoaded(() => ask('seat', { game: id, ...seat }), [seat]);
  const log = useRef<HTMLOListElement>(null);
  useEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [view]);
  return (
    <>
      <div class="row bar">
        <strong role="status">
          {view?.ending ??
            (isLoading ? 'The computer is thinking…' : view && `Your move, as ${view.sides[seat.side].name}`)}
        </strong>
        <span class="muted spacer">
          {view?.hasSecrets && 'This game has secrets. You see only what your side may know.'}
        </span>
        <Button
          disabled={seat.moves.length === 0 || isLoading}
          onClick={() => onChange({ ...seat, moves: seat.moves.slice(0, -1) })}
        >
          Take back
        </Button>
        <Button onClick={() => onChange(null)}>Leave the table</Button>
      </div>
      <Failure text={error} />
      {view && (
        <div class="seat">
          {view.scene ? (
            <div class="viewer paper">
              <BoardView scenes={[view.scene]} sides={view.sides} />
            </div>
          ) : (
            <section class="card">
              <h2>What you know</h2>
              <dl class="known">
                {view.known?.map(([name, value]) => (
                  <div key={name}>
                    <dt>{wordsOf(name)}</dt>
                    <dd>{value}</dd>
                  </div>
                ))}
              </dl>
            </section>
          )}
          <div>
            {view.actions.length > 0 && (
              <Moves
                actions={view.actions}
                isBusy={isLoading || error !== undefined}
                onMove={(move) => onChange({ ...seat, moves: [...seat.moves, move] })}
              />
            )}
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
            <ol class="card story" ref={log} tabIndex={0} aria-label="What has happened">
              {view.log.length === 0 && <li class="muted">Nothing has happened yet.</li>}
              {view.log.map(({ side, text, details }, at) => (
                <li key={at} style={{ borderColor: view.sides[side ?? -1]?.colour }}>
                  {side !== undefined && <strong>{view.sides[side].name}: </strong>}
                  {text}
                  <small>{details.join('\n')}</small>
                </li>
              ))}
            </ol>
          </div>
        </div>
      )}
    </>
  );
}

function Moves({
  actions,
  isBusy,
  onMove,
}: {
  actions: SeatView['actions'];
  isBusy: boolean;
  onMove(move: string | number): void;
}) {
  const [filter, setFilter] = useState('');
  const words = actions.length > MANY_ACTIONS ? filter.toLowerCase().split(/\s+/) : [];
  const shown = actions.filter(({ text, kind }) =>
    words.every((word) => `${text} ${kind}`.toLowerCase().includes(word)),
  );
  const move = (action: string | number) => {
    setFilter('');
    if (!isBusy) onMove(action);
  };
  return (
    <section class="card moves" aria-label="Your moves" aria-busy={isBusy}>
      {actions.length > MANY_ACTIONS && (
        <input
          type="search"
          aria-label="Find a move"
          placeholder={`Find among ${actions.length} moves`}
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      )}
      <div>
        {shown.map(({ action, text }, at) => (
          // By position, so that the keyboard's focus stays in the list from move to move.
          <button key={at} type="button" class="button" onClick={() => move(action)}>
            {text}
          </button>
        ))}
      </div>
    </section>
  );
}
