import { useState } from 'preact/hooks';
import type { GameEntry, GameView } from '../views.ts';
import { Armies } from './armies.tsx';
import { Fields } from './fields.tsx';
import { Grid } from './grid.tsx';
import { Odds } from './odds.tsx';
import { Empty, Failure, Header, Icon, Loading, Problems, Tabs, wordsOf } from './parts.tsx';
import { Play } from './play.tsx';
import { ask, link, revision, useLoaded } from './store.ts';
import { TextFile } from './text-file.tsx';

export const useGame = ({ id }: GameEntry) => useLoaded(() => ask('game', { game: id }), [id, revision.value]);

export function Game({ entry, tab }: { entry: GameEntry; tab: string | undefined }) {
  const { value: game, error } = useGame(entry);
  const isRulebook = entry.kind === 'rulebook';
  const tabs: [string, string][] = [
    ['tables', 'Tables'],
    ['rules', isRulebook ? 'Rules' : 'Parameters'],
    ['armies', 'Armies'],
    ['text', 'Text'],
    ['play', 'Play'],
  ];
  const has: Record<string, unknown> = {
    tables: game?.tables.length,
    armies: game?.forces.length,
    text: entry.setup ?? false,
  };
  const shown = tabs.filter(([id]) => id === tab || (has[id] ?? true));
  const current = shown.find(([id]) => id === tab)?.[0] ?? shown[0][0];
  return (
    <>
      <Header title={game?.name ?? entry.name} about={game?.description}>
        <a class="button primary" href={link('ask', entry.id)}>
          <Icon name="plus" /> Ask a question
        </a>
      </Header>
      <Tabs base={['game', entry.id]} tabs={shown} current={current} />
      <Failure text={error} />
      {game === undefined ? (
        !error && <Loading>Opening the game…</Loading>
      ) : (
        <>
          {current === 'tables' && <Tables entry={entry} game={game} />}
          {current === 'rules' && <Fields entry={entry} game={game} />}
          {current === 'armies' && <Armies id={entry.id} forces={game.forces} />}
          {current === 'text' && (
            <TextFile file={entry.setup ?? entry.id} isRulebook={isRulebook} game={game} problems={game.problems} />
          )}
          {current === 'play' && <Play id={entry.id} sides={game.names.sides} />}
          <div class="problems">
            <Problems problems={game.problems} />
          </div>
        </>
      )}
    </>
  );
}

function Tables({ entry, game }: { entry: GameEntry; game: GameView }) {
  const [path, setPath] = useState('');
  const [row, setRow] = useState<string>();
  const table = game.tables.find((each) => each.path === path) ?? game.tables[0];
  if (table === undefined) return <Empty title="This game has no tables" />;
  return (
    <div class="split">
      <Grid key={table.path} game={entry.id} table={table} onRow={setRow}>
        <div class="segments">
          {game.tables.map((each) => (
            <button key={each.path} type="button" aria-pressed={each === table} onClick={() => setPath(each.path)}>
              {wordsOf(each.path)}
              {each.marks.some(({ problem }) => problem) && <i class="dot bad" title="It has a fault" />}
            </button>
          ))}
        </div>
      </Grid>
      {entry.kind === 'rulebook' && <Odds id={entry.id} game={game} row={row} />}
    </div>
  );
}
