// A form for any part of an experiment, made from its schema alone.

import { useId, useState } from 'preact/hooks';
import { NAMES_FOR_KEY } from '../../studies/questions.ts';
import type { GameView, NameKind } from '../views.ts';
import { Button, Check, Select, wordsOf } from './parts.tsx';
import { type Schema, shapesOf } from './schema.ts';

type Data = Record<string, unknown>;
type Kind = 'text' | 'switch' | 'list' | 'group' | 'map';

interface Props {
  /** The key that it stands under. */
  name: string;
  schema: Schema;
  value: unknown;
  onChange(value: unknown): void;
  names: GameView['names'];
  id?: string;
  label?: string;
}

/** Names of these kinds are only suggestions: others may be typed. */
const OPEN: NameKind[] = ['params', 'agents'];
const NOUNS: Record<Kind, string> = {
  text: 'One value',
  switch: 'Yes or no',
  list: 'A list',
  group: 'In detail',
  map: 'By name',
};

const labelOf = (key: string) => wordsOf(key.replace(/^param(?=s?$)/, 'parameter').replace(/^agent(?=s?$)/, 'player'));
const isData = (value: unknown): value is Data => typeof value === 'object' && value !== null && !Array.isArray(value);
const typed = (text: string) =>
  text === ''
    ? undefined
    : /^(true|false)$/.test(text)
      ? text === 'true'
      : String(Number(text)) === text
        ? Number(text)
        : text;
const nameKindOf = (key: string) =>
  Object.entries(NAMES_FOR_KEY).find(([, keys]) => (keys as readonly string[]).includes(key))?.[0] as
    | NameKind
    | undefined;

function kindOf({ type: types, properties }: Schema): Kind {
  const [type] = [types].flat();
  if (type === 'object') return properties ? 'group' : 'map';
  return type === 'array' ? 'list' : type === 'boolean' ? 'switch' : 'text';
}

/** What a form starts with: the game's own names, where a key needs them and there is little choice. */
export function firstValue(schema: Schema, names: GameView['names']): unknown {
  const [shape] = shapesOf(schema);
  if (kindOf(shape) !== 'group') return undefined;
  const entries = (shape.required ?? []).map((key) => {
    const kind = nameKindOf(key);
    const offered = kind === undefined || OPEN.includes(kind) ? undefined : names[kind];
    return [
      key,
      offered &&
        (shapesOf(shape.properties?.[key] ?? {}).some((each) => kindOf(each) === 'list')
          ? offered.slice(0, 2)
          : offered[0]),
    ];
  });
  return Object.fromEntries(entries);
}

/** Without the fields that were left empty. */
export function filledIn(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(filledIn).filter((item) => item !== undefined);
  if (!isData(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, part]) => (key === '' || part === undefined ? [] : [[key, filledIn(part)]])),
  );
}

export function Field(props: Props) {
  const id = useId();
  const { name, schema, value, onChange } = props;
  const doc = schema.description && `${schema.description.replace(/\.$/, '')}.`;
  const kinds = new Set(shapesOf(schema).map(kindOf));
  if (kinds.size === 1 && kinds.has('switch')) {
    return (
      <div class="field">
        <Check checked={value === true} onChange={(is) => onChange(is || undefined)}>
          {schema.description ?? labelOf(name)}
        </Check>
      </div>
    );
  }
  return kinds.size === 1 && kinds.has('text') ? (
    <div class="field">
      <label for={id}>{labelOf(name)}</label>
      <Control {...props} id={id} />
      <small>{doc}</small>
    </div>
  ) : (
    <fieldset class="field">
      <legend>{labelOf(name)}</legend>
      <small>{doc}</small>
      <Control {...props} label={labelOf(name)} />
    </fieldset>
  );
}

export function Control(props: Props) {
  const { schema, value, onChange, label = labelOf(props.name) } = props;
  const all = shapesOf(schema);
  const words = all.flatMap((shape) => shape.enum ?? shape.const ?? []).map(String);
  const isFree = all.some((shape) => kindOf(shape) === 'text' && (shape.enum ?? shape.const) === undefined);
  // Numbers, names and fixed words all go in one text field.
  const shapes = all.filter(
    (shape, at) => kindOf(shape) === 'group' || at === all.findIndex((other) => kindOf(other) === kindOf(shape)),
  );
  const fits = (shape: Schema) =>
    isData(value)
      ? kindOf(shape) === 'map' ||
        (kindOf(shape) === 'group' && Object.keys(value).every((key) => shape.properties?.[key]))
      : kindOf(shape) === (Array.isArray(value) ? 'list' : 'text');
  const [index, setIndex] = useState(value === undefined ? 0 : Math.max(0, shapes.findIndex(fits)));
  const shape = shapes[index] ?? {};
  const Own = { text: Text, switch: Text, list: List, group: Group, map: Entries }[kindOf(shape)];
  const control = (
    <Own
      key={index}
      {...props}
      schema={shape}
      words={kindOf(shape) === 'switch' ? ['true', 'false'] : words}
      isFree={isFree}
    />
  );
  if (shapes.length < 2) return control;
  const nameOf = (each: Schema) =>
    kindOf(each) === 'group'
      ? (each.description ??
        wordsOf(
          Object.keys(each.properties ?? {})
            .slice(0, 3)
            .join(', '),
        ))
      : NOUNS[kindOf(each)];
  const choose = (at: string) => {
    setIndex(Number(at));
    onChange(undefined);
  };
  return (
    <div class="shapes">
      <Select
        aria-label={`How to give ${label}`}
        value={String(index)}
        options={shapes.map((each, at) => [String(at), nameOf(each)])}
        onChange={choose}
      />
      {control}
    </div>
  );
}

function Text({
  name,
  value,
  onChange,
  names,
  id,
  label,
  words = [],
  isFree = true,
}: Props & { words?: string[]; isFree?: boolean }) {
  const list = useId();
  const kind = nameKindOf(name);
  const options = [...words, ...(kind ? names[kind] : [])];
  const text = String(value ?? '');
  if (options.length > 0 && (kind ? !OPEN.includes(kind) : !isFree)) {
    return (
      <Select
        id={id}
        aria-label={id ? undefined : label}
        value={text}
        options={[['', '—'], ...options]}
        onChange={(chosen) => onChange(typed(chosen))}
      />
    );
  }
  return (
    <>
      <input
        id={id}
        aria-label={id ? undefined : label}
        list={list}
        placeholder={kind === 'params' ? 'Type to search, such as cost' : undefined}
        autocomplete="off"
        value={text}
        onInput={(event) => onChange(typed(event.currentTarget.value))}
      />
      <datalist id={list}>
        {options.map((option, at) => (
          <option
            key={option}
            value={option}
            label={kind === 'params' ? `now ${names.values[at - words.length]}` : undefined}
          />
        ))}
      </datalist>
    </>
  );
}

function List(props: Props) {
  const { name, schema, value, onChange, names, label } = props;
  const items = Array.isArray(value) ? value : [];
  const item = schema.items ?? {};
  const kind = nameKindOf(name);
  const isText = shapesOf(item).every((shape) => kindOf(shape) === 'text');
  const set = (next: unknown[]) => onChange(next.length > 0 ? next : undefined);
  if (isText && kind && !OPEN.includes(kind) && names[kind].length > 0) {
    return (
      <div class="row chips">
        {names[kind].map((option) => (
          <Check
            key={option}
            checked={items.includes(option)}
            onChange={(is) => set(names[kind].filter((each) => (each === option ? is : items.includes(each))))}
          >
            {option}
          </Check>
        ))}
      </div>
    );
  }
  if (isText && kind === undefined) {
    const split = (text: string) => text.split(',').flatMap((part) => typed(part.trim()) ?? []);
    return (
      <input
        aria-label={label}
        placeholder="With commas between them"
        defaultValue={items.join(', ')}
        onInput={(event) => set(split(event.currentTarget.value))}
      />
    );
  }
  const shown = items.length > 0 ? items : [undefined];
  return (
    <div class="entries">
      {shown.map((each, at) => (
        <div key={`${at} of ${shown.length}`} class="entry">
          <Control
            {...props}
            schema={item}
            label={`${label} ${at + 1}`}
            value={each}
            onChange={(next) => set(shown.with(at, next))}
          />
          <Button
            look="quiet"
            icon="close"
            label={`Remove ${label} ${at + 1}`}
            onClick={() => set(shown.toSpliced(at, 1))}
          />
        </div>
      ))}
      <Button look="quiet" icon="plus" onClick={() => set([...shown, undefined])}>
        Add
      </Button>
    </div>
  );
}

/** Shows the keys that are needed or already filled in, and folds the rest away. */
function Group({ schema, value, onChange, names }: Props) {
  const data = isData(value) ? value : {};
  const keys = Object.keys(schema.properties ?? {});
  const [main] = useState(() => {
    const needed = keys.filter((key) => schema.required?.includes(key) || key in data);
    return keys.length <= 2 && schema.description !== undefined && needed.length === 0
      ? keys
      : needed.length > 0
        ? needed
        : keys.slice(0, 1);
  });
  const set = (key: string, part: unknown) => {
    const next = { ...data, [key]: part };
    onChange(Object.values(next).some((each) => each !== undefined) ? next : undefined);
  };
  const field = (key: string) => (
    <Field
      key={key}
      name={key}
      schema={schema.properties?.[key] ?? {}}
      names={names}
      value={data[key]}
      onChange={(part) => set(key, part)}
    />
  );
  return (
    <div class="form">
      {main.map(field)}
      {keys.length > main.length && (
        <details>
          <summary>More options</summary>
          <div class="form">{keys.filter((key) => !main.includes(key)).map(field)}</div>
        </details>
      )}
    </div>
  );
}

function Entries({ name, schema, value, onChange, names, label }: Props) {
  // Kept as a list, since two names may be alike or empty while they are typed.
  const [entries, setEntries] = useState(() =>
    Object.entries(isData(value) ? value : { '': undefined }).map(([key, part], id) => ({ id, key, part })),
  );
  const each = typeof schema.additionalProperties === 'object' ? schema.additionalProperties : {};
  const isGroup = shapesOf(each).every((shape) => kindOf(shape) === 'group');
  const set = (next: typeof entries) => {
    setEntries(next);
    const named = next.filter(({ key }) => key !== '');
    onChange(
      named.length > 0
        ? Object.fromEntries(named.map(({ key, part }) => [key, part ?? (isGroup ? {} : undefined)]))
        : undefined,
    );
  };
  return (
    <div class="entries">
      {entries.map((entry, at) => (
        <div key={entry.id} class={isGroup ? 'entry boxed' : 'entry'}>
          <div class="key">
            <Text
              name={name}
              schema={{}}
              names={names}
              label={`Name ${at + 1} in ${label}`}
              value={entry.key}
              onChange={(key) => set(entries.with(at, { ...entry, key: String(key ?? '') }))}
            />
          </div>
          {!isGroup && <span class="muted">=</span>}
          <Control
            name=""
            schema={each}
            names={names}
            label={`Value ${at + 1} in ${label}`}
            value={entry.part}
            onChange={(part) => set(entries.with(at, { ...entry, part }))}
          />
          <Button
            look="quiet"
            icon="close"
            label={`Remove ${entry.key || 'this line'}`}
            onClick={() => set(entries.toSpliced(at, 1))}
          />
        </div>
      ))}
      <Button
        look="quiet"
        icon="plus"
        onClick={() =>
          set([...entries, { id: Math.max(0, ...entries.map(({ id }) => id)) + 1, key: '', part: undefined }])
        }
      >
        Add
      </Button>
    </div>
  );
}
