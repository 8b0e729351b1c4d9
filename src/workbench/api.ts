import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { type Context, Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import { InputError } from '../input/problems.ts';
import { decodeText, readBytes } from '../input/text-file.ts';
import { moduleUrl } from '../play/child.ts';
import { diffRuns, listRuns, reportOfSeveral, runReport } from '../run/history.ts';
import { startTask } from '../run/start-task.ts';
import { studies } from '../studies/index.ts';
import { StaleError, versionOf } from './folder.ts';
import { newQuestion, problemsOf } from './questions.ts';
import { bestMatch, fromSheets, fromTemplate, startView, upload } from './starting.ts';
import { encodedLike } from './text-edit.ts';
import type { Workbench } from './workbench.ts';

const TEXT_FILE = /\.(ya?ml|json|[ct]sv|txt)$/i;
const text = z.string();
const maybe = text.optional();
const ofGame = z.object({ game: text });
const ofQuestion = z.object({ file: text });

const ofRun = ofQuestion.extend({ number: z.int().min(1) });

const edit = z.union([
  z.object({ table: text, row: text, column: text, text, was: maybe }),
  z.object({ table: text, add: text, cells: z.record(text, text) }),
  z.object({ table: text, remove: text }),
  z.object({ path: text, value: z.json(), was: maybe }),
]);
const sheets = z.array(z.object({ file: text, sheet: maybe, headings: z.array(text), rows: z.array(z.array(text)) }));
const matches = z.array(
  z.object({
    table: text,
    sheet: z.int().min(0).optional(),
    name: maybe,
    columns: z.array(z.object({ key: text, example: text, heading: maybe, fill: maybe })),
  }),
);
const situation = z
  .object({
    distance: z.number().min(0),
    cover: z.boolean(),
    melee: z.boolean(),
    moved: z.boolean(),
    charged: z.boolean(),
  })
  .partial();

function call<Schema extends z.ZodType, Result>(schema: Schema, handle: (input: z.output<Schema>) => Result) {
  return async (input: z.input<Schema>): Promise<Awaited<Result>> => {
    const { data, error } = schema.safeParse(input);
    if (error !== undefined) throw new InputError(z.prettifyError(error));
    return await handle(data);
  };
}

/** Calls a function of the history in a process of its own, since drawing charts would hold up the page for seconds. */
async function apart<Input, Value>({ name }: (input: Input) => Promise<Value>, input: Input): Promise<Value> {
  const problems: string[] = [];
  const end = await startTask<Value>({ module: moduleUrl('../run/history', import.meta.url), name }, input, {
    onEvent: (event) => event.type === 'problem' && problems.push(event.text),
  }).ended;
  if (end.status === 'done') return end.value;
  throw new InputError(problems.join('\n'));
}

/** All that the page may ask for. Each is a POST of JSON to `/api/<name>`. */
function callsOf(bench: Workbench, writeTemplate: (name: string) => void) {
  const { folder, games, runs } = bench;
  const subject = (id: string) => bench.subject(bench.game(id));
  const resultsOf = (file: string) => bench.question(file).question.results;
  const readText = (file: string) => {
    const path = folder.resolve(file);
    if (!TEXT_FILE.test(file)) throw new InputError(`${file} cannot be edited as text here.`);
    return readBytes(path);
  };
  const started = ({ id, changes }: ReturnType<typeof fromTemplate>) => {
    bench.save('Start a game', changes);
    return id;
  };
  return {
    folder: call(z.object({}), () => bench.view()),
    schema: call(z.object({ of: z.enum(['experiment', 'rulebook']) }), ({ of }): unknown =>
      JSON.parse(readFileSync(new URL(`../../dist/${of}.schema.json`, import.meta.url), 'utf8')),
    ),
    studies: call(z.object({}), () => Object.keys(studies)),
    step: call(z.object({ way: z.enum(['undo', 'redo']) }), ({ way }) => bench.step(way)),

    starts: call(z.object({}), startView),
    start: call(z.object({ id: text }), ({ id }) => started(fromTemplate(folder, id))),
    startInCode: call(z.object({}), () => {
      folder.resolveTree('.evenkeel');
      writeTemplate('skirmish');
      bench.save('', []);
      return 'game.ts';
    }),
    match: call(z.object({ id: maybe, sheets, chosen: z.record(text, z.int().min(0).nullable()) }), (asked) =>
      bestMatch(folder, asked),
    ),
    startFromSheets: call(z.object({ id: text, name: text.trim().min(1), sheets, matches }), (asked) =>
      started(fromSheets(folder, asked)),
    ),

    game: call(ofGame, ({ game }) => games.ask(subject(game), 'view')),
    edit: call(ofGame.extend({ label: text, edits: z.array(edit) }), ({ game, label, edits }) =>
      bench.edit(game, label, edits),
    ),
    odds: call(ofGame.extend({ attacker: maybe, situation }), ({ game, ...asked }) =>
      games.ask(subject(game), 'odds', asked),
    ),
    seat: call(
      ofGame.extend({ side: z.int(), seed: text, moves: z.array(z.union([text, z.number()])) }),
      ({ game, ...asked }) => games.ask(subject(game), 'seat', asked),
    ),
    replay: call(ofGame.extend({ number: z.int().min(0), file: maybe, variant: maybe }), ({ game, file, ...asked }) =>
      games.ask(subject(game), 'replay', { ...asked, results: file && resultsOf(file) }),
    ),

    text: call(ofQuestion, ({ file }) => {
      const bytes = readText(file);
      return { text: decodeText(bytes), version: versionOf(bytes) };
    }),
    saveText: call(ofQuestion.extend({ text, version: text }), ({ file, text, version }) => {
      const before = readText(file);
      if (versionOf(before) !== version)
        throw new StaleError(`${file} was changed by another program, so your text was not saved.`);
      const after = encodedLike(before, text);
      bench.save(`Edit ${file}`, [{ path: file, before, after }]);
      return versionOf(after);
    }),

    ask: call(ofGame.extend({ keys: z.record(text, z.json()) }), async ({ game, keys }) => {
      const taken = bench.allGames().flatMap(({ questions }) => questions.map(({ file }) => file));
      const change = await newQuestion(folder, bench.game(game), keys, taken);
      bench.save('Ask a question', [change]);
      runs.start(bench.question(change.path).question);
      return change.path;
    }),
    check: call(ofQuestion, async ({ file }) => {
      const game = bench.allGames().find(({ id }) => id === file);
      return game
        ? (await games.ask(bench.subject(game), 'view')).problems
        : problemsOf(bench.question(file).question.file);
    }),
    earlier: call(ofQuestion, async ({ file }) =>
      (await listRuns(resultsOf(file))).filter(({ isLatest }) => !isLatest).reverse(),
    ),
    compare: call(ofRun, ({ file, number }) => diffRuns(resultsOf(file), `@${number}`)),
    earlierReport: call(ofRun, ({ file, number }) => apart(runReport, `${resultsOf(file)}@${number}`)),
    publish: call(z.object({ files: z.array(text).min(1) }), ({ files }) =>
      apart(reportOfSeveral, files.map(resultsOf)),
    ),
    run: call(ofQuestion, ({ file }) => runs.start(bench.question(file).question)),
    stop: call(ofQuestion, ({ file }) => runs.stop(file)),
    apply: call(ofQuestion, ({ file }) => bench.apply(file)),
    remove: call(ofQuestion, ({ file }) => {
      const { title } = bench.question(file).question;
      runs.stop(file);
      bench.save(`Delete “${title}”`, [{ path: file, before: folder.read(file), after: undefined }]);
    }),
  };
}

export type Api = ReturnType<typeof callsOf>;

export function apiOf(bench: Workbench, writeTemplate: (name: string) => void): Hono {
  const calls = callsOf(bench, writeTemplate);
  const api = new Hono();
  for (const [name, handle] of Object.entries(calls)) {
    api.post(`/${name}`, async (c) =>
      c.json({ value: await handle((await c.req.json().catch(() => undefined)) as never) }),
    );
  }
  api.post('/upload', async (c) => {
    const { sheets: value, changes } = upload(
      bench.folder,
      c.req.query('name') ?? '',
      new Uint8Array(await c.req.arrayBuffer()),
    );
    bench.save('Add a spreadsheet', changes);
    return c.json({ value });
  });
  api.get('/file', (c) => {
    const path = c.req.query('path') ?? '';
    const bytes = bench.folder.read(path);
    if (bytes === undefined) return c.json({ error: `There is no file ${path}.` }, 404);
    // Never as a page: it would run with the workbench's own rights.
    c.header('Content-Type', 'application/octet-stream');
    c.header('Content-Disposition', `attachment; filename*=UTF-8''${encodeURIComponent(basename(path))}`);
    return c.body(new Uint8Array(bytes));
  });
  api.get('/events', (c) => events(c, bench));
  return api;
}

function events(c: Context, bench: Workbench): Response {
  return streamSSE(c, async (stream) => {
    const listeners = (['files', 'answers', 'runs'] as const).map((event) => {
      const tell = () =>
        void stream.writeSSE({ event, data: JSON.stringify(event === 'runs' ? bench.runs.views : {}) });
      bench.on(event, tell);
      tell();
      return () => bench.off(event, tell);
    });
    await new Promise<void>((resolve) => stream.onAbort(resolve));
    for (const stop of listeners) stop();
  });
}
