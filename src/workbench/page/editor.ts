// CodeMirror, which is loaded only when some text is opened.

import type { Completion, CompletionContext } from '@codemirror/autocomplete';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';
import type { Problem } from '../views.ts';
import { type Schema, schemasAt } from './schema.ts';

interface Options {
  text: string;
  label: string;
  schema: Schema;
  /** Offered in values. */
  names: string[];
  line?: number;
  onChange(text: string): void;
}

export type Editor = ReturnType<typeof createEditor>;

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
  { tag: tags.propertyName, color: 'var(--accent)' },
]);

export function createEditor(parent: HTMLElement, { text, label, schema, names, line, onChange }: Options) {
  let isOurs = false;
  const language = [{ autocomplete: (context: CompletionContext) => complete(context, schema, names) }];
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      basicSetup,
      yaml(),
      lintGutter(),
      syntaxHighlighting(COLOURS),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorState.languageData.of(() => language),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && !isOurs && onChange(state.doc.toString())),
    ],
  });
  const lineAt = (number: number) => view.state.doc.line(Math.min(number, view.state.doc.lines));
  if (line) {
    view.dispatch({ selection: { anchor: lineAt(line).from }, scrollIntoView: true });
    view.focus();
  }
  return {
    text: () => view.state.doc.toString(),
    destroy: () => view.destroy(),
    setText(insert: string) {
      if (insert === view.state.doc.toString()) return;
      isOurs = true;
      const anchor = Math.min(view.state.selection.main.anchor, insert.length);
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, selection: { anchor } });
      isOurs = false;
    },
    setProblems(problems: Problem[]) {
      const diagnostics = problems.map(({ line: number = 1, column = 1, message, isWarning }) => {
        const { from, to } = lineAt(number);
        return {
          from: Math.min(from + column - 1, to),
          to,
          message,
          severity: isWarning ? ('warning' as const) : ('error' as const),
        };
      });
      view.dispatch(setDiagnostics(view.state, diagnostics));
    },
  };
}

/** The keys that lead to the cursor. The text is seldom valid while it is typed, so this goes by indents and braces. */
function keysAt(lines: string[]): { keys: string[]; valueOf?: string } {
  const last = lines[lines.length - 1];
  const keys: string[] = [];
  let indent = last.search(/\S|$/);
  for (const line of lines.slice(0, -1).reverse()) {
    const [, spaces, key] = /^( *)([^#:{]+):/.exec(line) ?? [];
    if (key === undefined || spaces.length >= indent) continue;
    indent = spaces.length;
    keys.unshift(key.trim());
  }
  let open: string | undefined;
  for (const [mark, key] of last.replace(/\([^()]*\)?/g, '').matchAll(/([^{},:]+):|[{},]/g)) {
    if (mark === '{') keys.push(open ?? '');
    if (mark === '}') keys.pop();
    open = key?.trim();
  }
  return { keys, valueOf: open };
}

function complete(context: CompletionContext, schema: Schema, names: string[]) {
  const word = context.matchBefore(/[\w.]*/);
  const lines = context.state.sliceDoc(0, context.pos).split('\n');
  if (word === null || (word.text === '' && !context.explicit) || /(^|\s)#/.test(lines[lines.length - 1])) return null;
  const { keys, valueOf: key } = keysAt(lines);
  const options: Completion[] =
    key === undefined
      ? schemasAt(schema, keys).flatMap(({ properties = {} }) =>
          Object.entries(properties).map(([label, { description }]) => ({
            label,
            apply: `${label}: `,
            info: description,
          })),
        )
      : [...schemasAt(schema, [...keys, key]).flatMap((shape) => shape.enum ?? []), ...names].map((label) => ({
          label: String(label),
        }));
  return { from: word.from, options, validFor: /^[\w.]*$/ };
}
