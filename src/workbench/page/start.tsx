import { useState } from 'preact/hooks';
import type { Match, SheetView, StartView } from '../views.ts';
import { Button, Failure, Header, Icon, Loading, Select, wordsOf } from './parts.tsx';
import { act, ask, go, post, refreshFolder, useLoaded } from './store.ts';

const open = (start: () => Promise<string>) =>
  act(async () => {
    const id = await start();
    await refreshFolder();
    go('game', id);
  });

export function Start({ isFirst }: { isFirst: boolean }) {
  const { value: starts, error } = useLoaded(() => ask('starts', {}), []);
  const [sheets, setSheets] = useState<SheetView[]>([]);
  if (starts === undefined) return error ? <Failure text={error} /> : <Loading />;

  const drop = (
    <Drop
      megabytes={starts.megabytes}
      isSmall={sheets.length > 0}
      onSheets={(more) => setSheets([...sheets, ...more])}
    />
  );
  if (sheets.length > 0) {
    return (
      <div class="narrow">
        <Header
          title="Match your columns"
          about="We have guessed which of your columns is which. Correct any that are wrong."
        >
          <Button onClick={() => setSheets([])}>Back</Button>
        </Header>
        <Matching starts={starts} sheets={sheets} />
        {drop}
      </div>
    );
  }
  const choice = (name: string, description: string, start: () => Promise<string>) => (
    <button key={name} type="button" class="choice" onClick={() => open(start)}>
      <strong>{name}</strong>
      <span>{description}</span>
    </button>
  );
  const choices = (entries: StartView['templates']) =>
    entries.map(({ id, name, description }) => choice(name, description, () => ask('start', { id })));
  return (
    <div class="narrow">
      <Header
        title={isFirst ? 'Welcome. Where shall we start?' : 'New game'}
        about="All that you do here is saved as ordinary files in this folder."
      />
      {drop}
      <h2>Or start from a template</h2>
      <div class="choices">
        {choices(starts.templates)}
        {choice('A game in code', 'A small skirmish in TypeScript, for a programmer to build on.', () =>
          ask('startInCode', {}),
        )}
      </div>
      <h2>Or explore a built-in game</h2>
      <div class="choices">{choices(starts.builtIn)}</div>
    </div>
  );
}

function Drop({
  megabytes,
  isSmall,
  onSheets,
}: {
  megabytes: number;
  isSmall: boolean;
  onSheets(sheets: SheetView[]): void;
}) {
  const [isOver, setOver] = useState(false);
  const take = (files: FileList | null | undefined) =>
    act(async () => {
      const sheets: SheetView[] = [];
      for (const file of [...(files ?? [])]) {
        if (file.size > megabytes * 2 ** 20) throw new Error(`${file.name} is over the limit of ${megabytes} MB.`);
        sheets.push(...(await post<SheetView[]>(`upload?${new URLSearchParams({ name: file.name })}`, file)));
      }
      onSheets(sheets);
    });
  const hover = (is: boolean) => (event: DragEvent) => {
    event.preventDefault();
    setOver(is);
    if (event.type === 'drop') void take(event.dataTransfer?.files);
  };
  return (
    <label
      class={`drop ${isOver ? 'over' : ''} ${isSmall ? 'small' : ''}`}
      onDragOver={hover(true)}
      onDragLeave={hover(false)}
      onDrop={hover(false)}
    >
      <Icon name="sheet" />
      <strong>{isSmall ? 'Add another spreadsheet' : 'Drop your spreadsheet here, or choose a file'}</strong>
      <span class="muted">xlsx or CSV, with a row for each unit. Up to {megabytes} MB.</span>
      <input
        class="hidden"
        type="file"
        multiple
        accept=".xlsx,.xlsm,.csv,.tsv,.txt"
        onChange={(event) => take(event.currentTarget.files)}
      />
    </label>
  );
}

function Matching({ starts, sheets }: { starts: StartView; sheets: SheetView[] }) {
  const all = [...starts.templates, ...starts.builtIn];
  const [picked, setPicked] = useState<string>();
  const [name, setName] = useState(wordsOf(sheets[0].file.replace(/\.\w+$/, '')));
  const [chosen, setChosen] = useState<Record<string, number | null>>({});
  const [fixed, setFixed] = useState<Record<string, Match>>({});
  const guess = useLoaded(() => ask('match', { id: picked, sheets, chosen }), [picked, sheets.length, chosen]);
  if (guess.value === undefined) return guess.error ? <Failure text={guess.error} /> : <Loading />;
  const { id } = guess.value;
  const keyOf = (match: Match) => `${id} ${match.table} ${match.sheet}`;
  const matches = guess.value.matches.map((match) => fixed[keyOf(match)] ?? match);
  return (
    <>
      <section class="card form">
        <div class="field">
          <label for="name">Name of the game</label>
          <input id="name" value={name} onInput={(event) => setName(event.currentTarget.value)} />
        </div>
        <div class="field">
          <label for="rules">Rules to start from</label>
          <Select id="rules" value={id} options={all.map((each) => [each.id, each.name])} onChange={setPicked} />
          <small>{all.find((each) => each.id === id)?.description}</small>
        </div>
      </section>
      <Failure text={guess.error} />
      {matches.map((match) => (
        <TableMatch
          key={match.table}
          {...{ match, sheets }}
          onSheet={(sheet) => setChosen({ ...chosen, [match.table]: sheet })}
          onChange={(changed) => setFixed({ ...fixed, [keyOf(match)]: changed })}
        />
      ))}
      <p class="row">
        <Button
          look="primary"
          disabled={guess.isLoading || name.trim() === ''}
          onClick={() => open(() => ask('startFromSheets', { id, name, sheets, matches }))}
        >
          Make the game
        </Button>
      </p>
    </>
  );
}

function TableMatch({
  match,
  sheets,
  onSheet,
  onChange,
}: {
  match: Match;
  sheets: SheetView[];
  onSheet(sheet: number | null): void;
  onChange(match: Match): void;
}) {
  const sheet = match.sheet === undefined ? undefined : sheets[match.sheet];
  const sample = (heading: string | undefined) =>
    sheet?.rows
      .map((row) => row[sheet.headings.indexOf(heading ?? '')])
      .filter(Boolean)
      .join(' · ');
  const set = (key: string, change: Partial<Match['columns'][number]>) =>
    onChange({
      ...match,
      columns: match.columns.map((column) => (column.key === key ? { ...column, ...change } : column)),
    });
  return (
    <section class="card flush">
      <header class="card-head">
        <h2>{wordsOf(match.table)}</h2>
        <Select
          aria-label={`The sheet of ${match.table}`}
          value={String(match.sheet ?? '')}
          options={[
            ['', 'No sheet of mine'],
            ...sheets.map(({ file, sheet: tab }, at): [string, string] => [String(at), tab ? `${file}: ${tab}` : file]),
          ]}
          onChange={(value) => onSheet(value === '' ? null : Number(value))}
        />
      </header>
      {sheet && (
        <table class="plain matching">
          <thead>
            <tr>
              <th>The rules ask for</th>
              <th>Your column</th>
              <th>Your first values</th>
            </tr>
          </thead>
          <tbody>
            <tr>
              <th scope="row">Name</th>
              <td>
                <Select
                  aria-label={`Name in ${match.table}`}
                  value={match.name}
                  options={sheet.headings}
                  onChange={(name) => onChange({ ...match, name })}
                />
              </td>
              <td class="muted">{sample(match.name)}</td>
            </tr>
            {match.columns.map(({ key, heading, fill, example }) => (
              <tr key={key}>
                <th scope="row">
                  {wordsOf(key)}
                  <small>{example && `such as ${example}`}</small>
                </th>
                <td>
                  <Select
                    aria-label={`${wordsOf(key)} in ${match.table}`}
                    value={heading}
                    options={[['', 'None'], ...sheet.headings]}
                    onChange={(value) => set(key, { heading: value || undefined })}
                  />
                </td>
                <td class="muted">
                  {heading !== undefined && sample(heading)}
                  {heading === undefined && fill !== undefined && (
                    <label class="row guessed">
                      Not found. Give every row
                      <input
                        class="short"
                        value={fill}
                        onInput={(event) => set(key, { fill: event.currentTarget.value })}
                      />
                    </label>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
