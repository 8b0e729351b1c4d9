import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Edit, TableView } from '../views.ts';
import { compareCells, pasteEdits } from './cells.ts';
import { Button, count, wordsOf } from './parts.tsx';
import { act, saveEdits, tell } from './store.ts';

const ROW_HEIGHT = 32;
/** Only the rows in view are drawn, with this many more on each side. */
const SPARE_ROWS = 10;
const PAGE_ROWS = 15;
const MOVES: Record<string, [down: number, right: number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE_ROWS, 0],
  PageDown: [PAGE_ROWS, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

interface Props {
  game: string;
  table: TableView;
  onRow(name: string): void;
  /** Goes first in the bar above the grid. */
  children: ComponentChildren;
}

const within = (value: number, length: number) => Math.max(0, Math.min(length - 1, value));
const cellKey = (row: string, column: string) => `${row}\n${column}`;

export function Grid({ game, table, onRow, children }: Props) {
  const { path, columns } = table;
  const [filter, setFilter] = useState('');
  const [sort, setSort] = useState<{ column: number; sign: number }>();
  const [active, setActive] = useState({ name: table.rows[0]?.[0], column: 0 });
  const [draft, setDraft] = useState<{ text: string; was: string }>();
  const [top, setTop] = useState(0);
  const [, redraw] = useState(0);
  /** What was typed, until the file is seen to hold it. */
  const pending = useRef(new Map<string, { text: string; isSaved: boolean }>()).current;
  const scroller = useRef<HTMLDivElement>(null);
  const grid = useRef<HTMLTableElement>(null);
  const input = useRef<HTMLInputElement>(null);

  const rows = useMemo(() => {
    for (const [key, { isSaved }] of pending) if (isSaved) pending.delete(key);
    const words = filter.toLowerCase().split(/\s+/);
    const kept = table.rows.filter((row) =>
      words.every((word) => row.some((cell) => cell.toLowerCase().includes(word))),
    );
    return sort
      ? kept.sort((one, other) => sort.sign * compareCells(one[sort.column] ?? '', other[sort.column] ?? ''))
      : kept;
  }, [table, filter, sort, pending]);
  const marks = useMemo(() => new Map(table.marks.map((mark) => [cellKey(mark.row, mark.column), mark])), [table]);
  const widths = useMemo(
    () =>
      table.columns.map(
        ({ heading }, at) =>
          Math.min(
            30,
            table.rows.reduce((most, row) => Math.max(most, row[at].length), heading.length + 1),
          ) *
            (at === 0 ? 8.2 : 7.2) +
          22,
      ),
    [table],
  );
  const at = Math.max(
    0,
    rows.findIndex(([name]) => name === active.name),
  );
  const column = within(active.column, columns.length);
  const row = rows[at] as string[] | undefined;
  const textOf = (cells: string[], index: number) =>
    pending.get(cellKey(cells[0], columns[index].key))?.text ?? cells[index];
  const mark = row && marks.get(cellKey(row[0], columns[column].key));

  const select = (index: number, across: number) => {
    const name = rows[within(index, rows.length)]?.[0];
    setActive({ name, column: within(across, columns.length) });
    // After an edit, the odds stay with the row that was changed.
    if (draft === undefined) onRow(name);
    const box = scroller.current as HTMLElement;
    const y = within(index, rows.length) * ROW_HEIGHT;
    box.scrollTop = Math.min(y, Math.max(box.scrollTop, y + 2 * ROW_HEIGHT + 2 - box.clientHeight));
  };
  const save = async (label: string, edits: Edit[]) => {
    const typed = edits.flatMap((edit) =>
      'text' in edit ? { key: cellKey(edit.row, edit.column), text: edit.text, isSaved: false } : [],
    );
    for (const cell of typed) pending.set(cell.key, cell);
    const isSaved = await saveEdits(game, label, edits);
    for (const cell of typed) cell.isSaved = true;
    if (!isSaved) pending.clear();
    redraw((times) => times + 1);
    return isSaved;
  };
  const write = async (text: string, was: string) => {
    if (row === undefined || text === was) return;
    const { key, heading } = columns[column];
    onRow(row[0]);
    const isSaved = await save(`${heading} of ${row[0]}`, [{ table: path, row: row[0], column: key, text, was }]);
    if (isSaved && column === 0) setActive((now) => (now.name === row[0] ? { ...now, name: text } : now));
  };
  const finish = (isKept: boolean) => {
    const field = input.current;
    if (draft === undefined || field === null) return;
    input.current = null;
    setDraft(undefined);
    if (isKept) void write(field.value.trim(), draft.was);
  };
  const begin = (text?: string) => row && setDraft({ text: text ?? textOf(row, column), was: textOf(row, column) });

  const onKeyDown = (event: KeyboardEvent) => {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    const move = MOVES[key];
    if ((event.target as Element).closest('thead') || event.isComposing) return;
    if (draft !== undefined) {
      const way = { Enter: [1, 0], Tab: [0, shiftKey ? -1 : 1], Escape: [0, 0], ArrowUp: move, ArrowDown: move }[key];
      if (way === undefined) return;
      finish(key !== 'Escape');
      grid.current?.focus({ preventScroll: true });
      select(at + way[0], column + way[1]);
    } else if (move) select(at + (ctrlKey || metaKey ? move[0] * rows.length : move[0]), column + move[1]);
    else if (key === 'Enter' || key === 'F2') begin();
    else if ((key === 'Delete' || key === 'Backspace') && row && column > 0) void write('', textOf(row, column));
    else if (key.length === 1 && !ctrlKey && !metaKey) begin(key);
    else return;
    event.preventDefault();
  };
  const isEditing = draft !== undefined;
  useLayoutEffect(() => {
    if (isEditing) input.current?.focus();
  }, [isEditing]);
  useEffect(() => {
    if (document.activeElement === grid.current)
      document.getElementById('cell')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [column]);
  useEffect(() => {
    const onClipboard = (event: ClipboardEvent) => {
      if (document.activeElement !== grid.current) return;
      event.preventDefault();
      if (event.type === 'copy') return event.clipboardData?.setData('text/plain', row ? textOf(row, column) : '');
      const pasted = event.clipboardData?.getData('text/plain') ?? '';
      void act(async () => {
        const edits = pasteEdits(table, rows, at, column, pasted);
        if (edits.length > 0 && (await save(`Paste into ${path}`, edits)))
          tell(`Pasted: ${count(edits.length)} changed.`, { canUndo: true });
      });
    };
    const stop = new AbortController();
    for (const type of ['paste', 'copy'] as const)
      document.addEventListener(type, onClipboard, { signal: stop.signal });
    return () => stop.abort();
  });

  const add = async () => {
    let name = `${row?.[0] ?? 'New row'} 2`;
    for (let copy = 3; table.rows.some(([other]) => other === name); copy++) name = name.replace(/\d+$/, String(copy));
    const cells = Object.fromEntries(columns.map(({ key }, index) => [key, row?.[index] ?? '0']));
    if (!(await save(`Add ${name}`, [{ table: path, add: name, cells }]))) return;
    setFilter('');
    setActive({ name, column: 0 });
    scroller.current?.scrollTo(0, table.rows.length * ROW_HEIGHT);
    grid.current?.focus();
  };
  const remove = async ([name]: string[]) =>
    (await save(`Delete ${name}`, [{ table: path, remove: name }])) && tell(`Deleted ${name}.`, { canUndo: true });
  const sortBy = (index: number) =>
    setSort(
      sort?.column !== index ? { column: index, sign: 1 } : sort.sign > 0 ? { column: index, sign: -1 } : undefined,
    );

  const first = Math.max(0, Math.min(top, rows.length - 1) - SPARE_ROWS);
  const shown = rows.slice(first, first + Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
  const cell = (cells: string[], index: number, across: number) => {
    const { key, heading, isNumber } = columns[across];
    const { problem, under } = marks.get(cellKey(cells[0], key)) ?? {};
    const isActive = index === at && across === column;
    const classes = [isNumber && 'number', problem && 'faulty', under !== undefined && 'edited', isActive && 'active'];
    const press = () => {
      if (isActive) return;
      finish(true);
      select(index, across);
    };
    return (
      <td
        key={key}
        id={isActive ? 'cell' : undefined}
        class={classes.filter(Boolean).join(' ')}
        title={problem}
        onMouseDown={press}
        onDblClick={() => draft ?? begin()}
      >
        {isActive && draft ? (
          <input
            ref={input}
            aria-label={`${heading} of ${cells[0]}`}
            value={draft.text}
            onInput={(event) => setDraft({ ...draft, text: event.currentTarget.value })}
            onBlur={() => finish(true)}
          />
        ) : (
          textOf(cells, across)
        )}
      </td>
    );
  };
  return (
    <section class="sheet">
      <div class="row bar">
        {children}
        <input
          type="search"
          aria-label="Filter the rows"
          placeholder="Filter"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
        <Button icon="plus" onClick={add}>
          Copy row
        </Button>
        <Button disabled={!row} onClick={() => row && remove(row)}>
          Delete row
        </Button>
      </div>
      <div
        class="scroller"
        ref={scroller}
        onScroll={(event) => setTop(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
      >
        <table
          ref={grid}
          // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a table that is edited by keyboard is a grid
          role="grid"
          tabIndex={0}
          aria-label={path}
          aria-rowcount={rows.length + 1}
          aria-activedescendant={row && at >= first && at < first + shown.length ? 'cell' : undefined}
          style={{
            minWidth: `${widths.reduce((sum, width) => sum + width)}px`,
            marginBottom: `${(rows.length - first - shown.length) * ROW_HEIGHT}px`,
          }}
          onKeyDown={onKeyDown}
        >
          <thead>
            <tr>
              {columns.map(({ key, heading, doc, isNumber }, index) => (
                <th
                  key={key}
                  class={isNumber ? 'number' : ''}
                  style={{ width: `${widths[index]}px` }}
                  aria-sort={sort?.column !== index ? undefined : sort.sign > 0 ? 'ascending' : 'descending'}
                >
                  <button type="button" title={doc ?? 'Sort'} onClick={() => sortBy(index)}>
                    {wordsOf(heading)}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody style={{ '--above': `${first * ROW_HEIGHT}px` }}>
            {shown.map((cells, offset) => (
              <tr key={cells[0]} aria-rowindex={first + offset + 2} class={first + offset === at ? 'current' : ''}>
                {columns.map((_, across) => cell(cells, first + offset, across))}
              </tr>
            ))}
          </tbody>
        </table>
        {rows.length === 0 && <p class="loading">{filter ? 'No row matches the filter.' : 'There are no rows yet.'}</p>}
      </div>
      <p class="row foot" role="status">
        {mark?.problem ? (
          <span class="fault">{mark.problem}</span>
        ) : mark?.under !== undefined && row ? (
          <span>
            Your edit lies over the value {mark.under}.{' '}
            <button type="button" class="link" onClick={() => write(mark.under as string, textOf(row, column))}>
              Go back to it
            </button>
          </span>
        ) : (
          <span>
            {columns[column].doc ?? 'Type to change a cell, or paste from a spreadsheet. Each change is saved at once.'}
          </span>
        )}
        <span>
          {count(rows.length)} {rows.length === 1 ? 'row' : 'rows'} ·{' '}
          {[...new Set(table.sources)].join(' + ') || "the game's own table"}
        </span>
      </p>
    </section>
  );
}
