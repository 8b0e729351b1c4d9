import { useEffect, useState } from 'preact/hooks';
import type { FieldView, GameEntry, GameView } from '../views.ts';
import { Odds } from './odds.tsx';
import { Button, Check, Empty, Select, wordsOf } from './parts.tsx';
import { saveEdits } from './store.ts';

const ORIGINS = {
  published: "From the publisher's rules",
  sourced: 'From another source',
  interpreted: 'Our reading of a doubtful rule',
  invented: 'Made up, since the rules do not say',
};
/** A key that is not written is shown only if its default does something, and it is no deeper than a step's own. */
const COMMON_DEPTH = 4;
const NEUTRAL = ['', '0', 'false'];

/** A game's parameters, or a rulebook's keys. */
export function Fields({ entry, game }: { entry: GameEntry; game: GameView }) {
  const [filter, setFilter] = useState('');
  const [showsAll, setShowsAll] = useState(false);
  const isRulebook = entry.kind === 'rulebook';
  if (game.fields.length === 0)
    return (
      <Empty title={game.isSound ? 'This game has no parameters' : 'Fix the faults below, and the fields come back'} />
    );

  const groups = new Map<string, FieldView[]>();
  for (const field of game.fields) {
    const isCommon =
      !isRulebook ||
      showsAll ||
      filter !== '' ||
      field.isWritten ||
      (!NEUTRAL.includes(field.value) && field.path.split('.').length <= COMMON_DEPTH);
    if (!isCommon || !`${field.path} ${field.doc}`.toLowerCase().includes(filter.toLowerCase())) continue;
    const group = field.path.includes('.') ? field.path.split('.')[0] : 'general';
    groups.set(group, [...(groups.get(group) ?? []), field]);
  }
  return (
    <div class="split">
      <div class="fields">
        <div class="row bar">
          <input
            type="search"
            aria-label="Find a field"
            placeholder="Find a field"
            value={filter}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
          {isRulebook && (
            <Check checked={showsAll} onChange={setShowsAll}>
              Show unused keys too
            </Check>
          )}
        </div>
        {groups.size === 0 && <Empty title="No field matches" />}
        {[...groups].map(([group, fields]) => (
          <section key={group} class="card flush">
            <header class="card-head">
              <h2>{wordsOf(group)}</h2>
            </header>
            {fields.map((field) => (
              <Field key={field.path} game={entry.id} field={field} canReset={!isRulebook} />
            ))}
          </section>
        ))}
      </div>
      {isRulebook && <Odds id={entry.id} game={game} row={undefined} />}
    </div>
  );
}

function Field({ game, field, canReset }: { game: string; field: FieldView; canReset: boolean }) {
  const { path, value, kind, doc, origin, min, max, choices, problem } = field;
  const [draft, setDraft] = useState<{ text: string; was: string }>();
  useEffect(
    () => setDraft((now) => (now?.text.trim() === value || document.activeElement?.id !== path ? undefined : now)),
    [field],
  );
  const save = async (text: string, was = value) => {
    if (text !== was) await saveEdits(game, path, [{ path, value: text === '' ? null : text, was }]);
    setDraft((now) => now && { text: now.text, was: text });
  };
  const range =
    min !== undefined && max !== undefined
      ? `From ${min} to ${max}.`
      : min !== undefined
        ? `At least ${min}.`
        : max !== undefined && `At most ${max}.`;
  const keys = path.split('.');
  return (
    <div class="line setting">
      <div>
        <label for={path} title={path}>
          {keys
            .slice(keys.length > 1 ? 1 : 0)
            .map(wordsOf)
            .join(' › ')}
        </label>{' '}
        {origin && (
          <span
            class={`badge ${['invented', 'interpreted'].includes(origin) ? 'caution' : ''}`}
            title={ORIGINS[origin]}
          >
            {origin}
          </span>
        )}
        <small>
          {doc && `${doc.replace(/\.$/, '')}.`} {range}
        </small>
        {problem && <small class="fault">{problem}</small>}
      </div>
      <div class="row">
        {kind === 'bool' ? (
          <input
            id={path}
            type="checkbox"
            checked={/^(true|yes)$/i.test(value)}
            onChange={(event) => save(String(event.currentTarget.checked))}
          />
        ) : choices ? (
          <Select id={path} value={value} options={[...new Set([...choices, value])]} onChange={save} />
        ) : value.includes('\n') ? (
          <textarea
            id={path}
            rows={value.split('\n').length}
            value={value}
            onChange={(event) => save(event.currentTarget.value)}
          />
        ) : (
          <input
            id={path}
            spellcheck={false}
            aria-invalid={problem !== undefined}
            value={draft?.text ?? value}
            onInput={(event) => setDraft({ text: event.currentTarget.value, was: draft?.was ?? value })}
            onChange={(event) => save(event.currentTarget.value.trim(), draft?.was)}
          />
        )}
        {canReset && field.isWritten && (
          <Button look="quiet" icon="undo" label={`Put ${path} back to its default`} onClick={() => save('')} />
        )}
      </div>
    </div>
  );
}
