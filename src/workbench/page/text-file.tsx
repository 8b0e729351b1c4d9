import { useEffect, useRef, useState } from 'preact/hooks';
import type { GameView, Problem } from '../views.ts';
import type { Editor } from './editor.ts';
import { Button, Failure, Loading } from './parts.tsx';
import type { Schema } from './schema.ts';
import { ask, revision, useLoaded } from './store.ts';

const PAUSE_MILLIS = 500;

interface Props {
  file: string;
  isRulebook: boolean;
  problems: Problem[];
  /** Its columns are offered in formulas. */
  game?: GameView;
  line?: number;
}

/** Text that is saved after each pause in typing. Until then the browser keeps it, so leaving the page loses nothing. */
export function TextFile({ file, isRulebook, problems, game, line }: Props) {
  const disk = useLoaded(() => ask('text', { file }), [file, revision.value]);
  const tools = useLoaded(
    () => Promise.all([import('./editor.ts'), ask('schema', { of: isRulebook ? 'rulebook' : 'experiment' })]),
    [isRulebook],
  );
  const parent = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();
  const [refusal, setRefusal] = useState<string>();
  const [isDirty, setDirty] = useState(false);
  const state = useRef({ version: '', timer: 0, saving: Promise.resolve() }).current;
  const key = `draft ${file}`;

  const save = (text: string) => {
    state.saving = state.saving.then(async () => {
      try {
        state.version = await ask('saveText', { file, text, version: state.version });
        const isLatest = JSON.parse(localStorage.getItem(key) ?? '{}').text === text;
        if (isLatest) localStorage.removeItem(key);
        setDirty(!isLatest);
        setRefusal(undefined);
      } catch (error) {
        setRefusal((error as Error).message);
      }
    });
  };
  const onChange = (text: string) => {
    localStorage.setItem(key, JSON.stringify({ text, version: state.version }));
    setDirty(true);
    window.clearTimeout(state.timer);
    state.timer = window.setTimeout(() => save(text), PAUSE_MILLIS);
  };

  const isReady = disk.value !== undefined && tools.value !== undefined;
  useEffect(() => {
    if (disk.value === undefined || tools.value === undefined) return;
    const [{ createEditor }, schema] = tools.value;
    const { text, version } = JSON.parse(localStorage.getItem(key) ?? 'null') ?? disk.value;
    const columnsOf = (path: string) => game?.tables.find((table) => table.path === path)?.columns.slice(1) ?? [];
    const owners = { attacker: 'units', target: 'units', unit: 'units', weapon: 'weapons' };
    const names = Object.entries(owners).flatMap(([owner, path]) =>
      columnsOf(path).map((column) => `${owner}.${column.key}`),
    );
    const made = createEditor(parent.current as HTMLElement, {
      text,
      label: file,
      schema: schema as Schema,
      names: isRulebook ? names : [],
      line,
      onChange,
    });
    state.version = version;
    if (text === disk.value.text) localStorage.removeItem(key);
    else onChange(text);
    setEditor(made);
    return made.destroy;
  }, [isReady]);
  useEffect(() => {
    if (disk.value === undefined || disk.isLoading || localStorage.getItem(key) !== null) return;
    state.version = disk.value.version;
    editor?.setText(disk.value.text);
  }, [disk.value, editor]);
  useEffect(() => editor?.setProblems(problems.filter((problem) => problem.file === file)), [editor, problems, file]);

  const settle = async (isMine: boolean) => {
    const now = await ask('text', { file });
    state.version = now.version;
    if (isMine) return save(editor?.text() ?? now.text);
    localStorage.removeItem(key);
    editor?.setText(now.text);
    setDirty(false);
    setRefusal(undefined);
  };
  return (
    <section class="sheet">
      <Failure text={disk.error ?? tools.error} />
      {refusal && (
        <div class="notice bad row" role="alert">
          <span class="spacer">{refusal}</span>
          <Button onClick={() => settle(false)}>Load the file as it is</Button>
          <Button onClick={() => settle(true)}>Save my text over it</Button>
        </div>
      )}
      {!isReady && !disk.error && <Loading />}
      <div class="editor" ref={parent} />
      <p class="row foot">
        <span>Ctrl+Space offers the keys that may stand here.</span>
        <span role="status">
          {file} · {isDirty ? 'not saved yet' : 'saved'}
        </span>
      </p>
    </section>
  );
}
