import { useState } from 'preact/hooks';
import { FIRST_VALUES, PLAIN_QUESTION, QUESTIONS } from '../../studies/questions.ts';
import type { GameEntry, GameView } from '../views.ts';
import { Control, Field, filledIn, firstValue } from './form.tsx';
import { useGame } from './game.tsx';
import { Failure, Header, Icon, Loading, Problems, wordsOf } from './parts.tsx';
import type { Schema } from './schema.ts';
import { ask, go, link, refreshFolder, useLoaded } from './store.ts';

const PLAIN = 'plain';
const WHOLE_SEARCH = { description: 'Games for the whole search. More give narrower intervals, and take longer' };
const SETTINGS = ['seed', 'precision', 'agents', 'params'];

export function Ask({ entry, study }: { entry: GameEntry; study: string | undefined }) {
  const { value: game, error } = useGame(entry);
  const { value } = useLoaded(() => Promise.all([ask('schema', { of: 'experiment' }), ask('studies', {})]), []);
  const back = (
    <a class="back" href={study ? link('ask', entry.id) : link('game', entry.id)}>
      {study ? 'All questions' : entry.name}
    </a>
  );
  if (value === undefined) return <Loading />;
  const [{ properties = {} }, keys] = value as [Schema, string[]];
  const order = (key: string) => Object.keys(QUESTIONS).indexOf(key) >>> 0;
  const questions = [
    { key: PLAIN, ...PLAIN_QUESTION },
    ...keys
      .toSorted((one, other) => order(one) - order(other))
      .map((key) => ({ key, asks: QUESTIONS[key] ?? wordsOf(key), doc: properties[key].description ?? '' })),
  ];
  const chosen = questions.find(({ key }) => key === study);
  if (chosen === undefined) {
    return (
      <div class="narrow">
        <Header above={back} title="What do you want to know?" />
        <div class="choices">
          {questions.map(({ key, asks, doc }) => (
            <a key={key} class="choice" href={link('ask', entry.id, key)}>
              <strong>{asks}</strong>
              <span>{doc}.</span>
            </a>
          ))}
        </div>
      </div>
    );
  }
  return (
    <div class="narrow slim">
      <Header above={back} title={chosen.asks} about={`${chosen.doc}.`} />
      <Failure text={error} />
      <Problems problems={game?.problems.filter(({ isWarning }) => !isWarning) ?? []} />
      {game ? (
        <Form key={study} id={entry.id} game={game} study={chosen.key} title={chosen.asks} schemas={properties} />
      ) : (
        !error && <Loading />
      )}
    </div>
  );
}

function Form({
  id,
  game,
  study,
  title,
  schemas,
}: {
  id: string;
  game: GameView;
  study: string;
  title: string;
  schemas: Record<string, Schema>;
}) {
  const { names } = game;
  const own = schemas[study] as Schema | undefined;
  const [keys, setKeys] = useState<Record<string, unknown>>(() => {
    const first = own && firstValue(own, names);
    const usual = FIRST_VALUES[study];
    const known = Object.entries(usual?.keys ?? {}).filter(([key]) => own?.properties?.[key]);
    return {
      title,
      games: usual?.games,
      [study]: first && { ...Object.fromEntries(known), ...first, ...(filledIn(Object.fromEntries(known)) as object) },
    };
  });
  const [state, setState] = useState<{ isBusy?: boolean; error?: string }>({});
  const props = (name: string) => ({
    name,
    names,
    schema: schemas[name],
    value: keys[name],
    onChange: (value: unknown) => setKeys((now) => ({ ...now, [name]: value })),
  });
  const submit = async (event: Event) => {
    event.preventDefault();
    setState({ isBusy: true });
    try {
      const file = await ask('ask', {
        game: id,
        keys: filledIn({ ...keys, [study]: own && (keys[study] ?? {}) }) as never,
      });
      await refreshFolder();
      go('question', file);
    } catch (error) {
      setState({ error: (error as Error).message });
    }
  };
  return (
    <form onSubmit={submit}>
      {own && <div class="card">{own.properties ? <Control {...props(study)} /> : <Field {...props(study)} />}</div>}
      <div class="card form">
        <Field {...props('title')} />
        <Field {...props('games')} schema={FIRST_VALUES[study]?.games ? WHOLE_SEARCH : schemas.games} />
        <details>
          <summary>Players, dice and other values</summary>
          <div class="form">
            {SETTINGS.map((name) => (
              <Field key={name} {...props(name)} />
            ))}
          </div>
        </details>
      </div>
      <Failure text={state.error} />
      <p class="row">
        <button type="submit" class="button primary" disabled={state.isBusy}>
          <Icon name="run" /> {state.isBusy ? 'Checking…' : 'Save and run'}
        </button>
        <span class="muted">The question is saved as a file, so that you can ask it again.</span>
      </p>
    </form>
  );
}
