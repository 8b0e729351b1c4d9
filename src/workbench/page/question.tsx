import { useState } from 'preact/hooks';
import type { GameEntry, QuestionEntry, RunView, StoredAnswer } from '../views.ts';
import { Earlier } from './earlier.tsx';
import { isActive, PublishButton, runOf, Status } from './home.tsx';
import { Button, count, Empty, Failure, Frame, Header, Icon, Loading, moment, Problems, Tabs } from './parts.tsx';
import { Replay } from './play.tsx';
import { act, ask, fileUrl, go, link, revision, tell, useLoaded } from './store.ts';
import { TextFile } from './text-file.tsx';

const TABS: [string, string][] = [
  ['report', 'Report'],
  ['earlier', 'Earlier runs'],
  ['replays', 'Replays'],
  ['export', 'Export'],
  ['text', 'Text'],
];

export function Question({
  game,
  question,
  tab = 'report',
}: {
  game: GameEntry;
  question: QuestionEntry;
  tab: string | undefined;
}) {
  const { file, title, answer, results } = question;
  const run = runOf(file);
  const isBusy = isActive(file);
  const start = () => act(() => ask('run', { file }));
  const canResume = run?.status === 'stopped' || answer?.isComplete === false;
  const remove = () =>
    act(async () => {
      go();
      await ask('remove', { file });
      tell(`Deleted “${title}”. Its results are kept.`, { canUndo: true });
    });
  const back = (
    <a class="back" href={link('game', game.id)}>
      {game.name}
    </a>
  );
  return (
    <>
      <Header above={back} title={title}>
        <Status question={question} />
        <Button look="quiet" onClick={remove}>
          Delete
        </Button>
        {isBusy ? (
          <Button icon="stop" onClick={() => act(() => ask('stop', { file }))}>
            {run?.status === 'stopping' ? 'Stop at once' : 'Stop'}
          </Button>
        ) : (
          <Button look="primary" icon="run" onClick={start}>
            {canResume ? 'Resume' : answer ? 'Run again' : 'Run'}
          </Button>
        )}
      </Header>
      {run && isBusy && <Watch run={run} />}
      {run && !isBusy && <Problems problems={run.problems.filter(({ isWarning }) => !isWarning)} />}
      {answer && !isBusy && <Answer file={file} answer={answer} since={run?.since} />}
      <Tabs base={['question', file]} tabs={TABS} current={tab} />
      {tab === 'text' ? (
        <QuestionText file={file} game={game} />
      ) : answer === undefined ? (
        <Empty title={isBusy ? 'The answer will appear here' : 'This question has no answer yet'}>
          <p>{isBusy ? 'You may close this tab. The run goes on.' : 'Press Run, and the computer plays the games.'}</p>
        </Empty>
      ) : tab === 'earlier' ? (
        <Earlier file={file} when={answer.when} />
      ) : tab === 'replays' ? (
        answer.variants.length > 0 ? (
          <Replay id={game.id} file={file} variants={answer.variants} />
        ) : (
          <Empty title="This question plays no games" />
        )
      ) : tab === 'export' ? (
        <Export game={game} results={results} answer={answer} />
      ) : answer.files.includes('report.html') ? (
        <Report path={`${results}/report.html`} when={answer.when} />
      ) : (
        <Empty title="This run made no report">Run it again to get one.</Empty>
      )}
    </>
  );
}

/** Any file of a game as text, with the faults of the question or the rulebook that it is. */
export function QuestionText({ file, game, line }: { file: string; game: GameEntry | undefined; line?: number }) {
  const isRulebook = game === undefined || game.id === file;
  const { value: problems = [] } = useLoaded(async () => (game ? ask('check', { file }) : []), [file, revision.value]);
  return (
    <>
      <TextFile {...{ file, isRulebook, problems, line }} />
      <div class="problems">
        <Problems problems={problems} />
      </div>
    </>
  );
}

function timeLeft(seconds: number): string {
  if (seconds < 60) return `${Math.max(1, Math.round(seconds))} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${count(Math.round(seconds / 360) / 10)} h`;
}

function Watch({ run: { status, progress, secondsLeft } }: { run: RunView }) {
  const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
  const isPlayed = progress !== undefined && progress.done >= progress.total;
  const rates = progress?.winRates ?? [];
  const hasVariants = rates.some(({ variant }) => variant !== rates[0].variant);
  const doing = { waiting: 'Waiting for another run to finish', stopping: 'Stopping, and keeping what is done' }[
    status as string
  ];
  return (
    <section class="card watch" aria-label="Progress">
      <div class="row">
        <h2>{doing ?? (isPlayed ? 'Working out the answer' : progress ? 'Playing' : 'Starting')}</h2>
        {progress && (
          <span class="muted">
            {count(progress.done)} of {count(progress.total)} games
            {progress.resumed > 0 && `, ${count(progress.resumed)} of them from before`}
            {secondsLeft !== undefined && !isPlayed && ` · about ${timeLeft(secondsLeft)} left`}
          </span>
        )}
      </div>
      <progress aria-label="Games played" max={progress?.total || 1} value={progress?.done ?? 0} />
      {rates.length > 0 && (
        <>
          <ul class="rates">
            {rates.map(({ variant, side, winRate, low, high }) => (
              <li key={`${variant} ${side}`}>
                <span title={variant}>{hasVariants ? `${variant}: ${side}` : side}</span>
                <span class="track">
                  <i style={{ left: percent(low), width: percent(high - low) }} />
                  <b style={{ left: percent(winRate) }} />
                </span>
                <span>
                  <strong>{percent(winRate)}</strong> {percent(low)} to {percent(high)}
                </span>
              </li>
            ))}
          </ul>
          <small>
            Win rates so far, from 0% to 100%. Each band is a 95% interval, and narrows as games are played.
          </small>
        </>
      )}
    </section>
  );
}

function Answer({ file, answer, since }: { file: string; answer: StoredAnswer; since: string | undefined }) {
  const { headline, detail, stale, advice, when, isComplete } = answer;
  const [isApplying, setApplying] = useState(false);
  const apply = async () => {
    setApplying(true);
    await act(async () => {
      const canUndo = await ask('apply', { file });
      tell(
        canUndo ? 'Applied to the game. Run a question again to see the effect.' : 'The game has these values already.',
        { canUndo },
      );
    });
    setApplying(false);
  };
  return (
    <section class="card answer" aria-label="The answer">
      <h2>{headline}.</h2>
      <p>{detail}</p>
      {since && <p class="muted">{since}</p>}
      {advice.length > 0 && (
        <div class="advice">
          <ul>
            {advice.map(({ path, from, to }) => (
              <li key={path} title={path}>
                {advice.every(
                  (other) => other.path.split('.').length > 2 && other.path.endsWith(path.slice(path.lastIndexOf('.'))),
                ) && advice.length > 1
                  ? path.split('.').slice(1, -1).join('.')
                  : path}{' '}
                <span class="muted">{String(from ?? '')} →</span> <strong>{String(to)}</strong>
              </li>
            ))}
          </ul>
          <Button look="primary" icon="check" disabled={isApplying} onClick={apply}>
            Apply to the game
          </Button>
        </div>
      )}
      <small>
        Answered {moment(when)}.{' '}
        {!isComplete && <span class="stale">The run stopped early: this covers only the games finished. </span>}
        {stale && <span class="stale">Since then, {stale}. Run it again for an answer under today's rules.</span>}
      </small>
    </section>
  );
}

function Report({ path, when }: { path: string; when: number }) {
  const read = async () => {
    const response = await fetch(fileUrl(path));
    if (!response.ok) throw new Error((await response.json()).error);
    return response.text();
  };
  const { value, error } = useLoaded(read, [path, when]);
  return error ? (
    <Failure text={error} />
  ) : value === undefined ? (
    <Loading />
  ) : (
    <Frame title="The report" html={value} />
  );
}

function Export({ game, results, answer: { files } }: { game: GameEntry; results: string; answer: StoredAnswer }) {
  const group = (title: string, about: string, pattern: RegExp, more?: preact.JSX.Element) => (
    <section class="card">
      <h2>{title}</h2>
      <p class="muted">{about}</p>
      <div class="row">
        {more}
        {files.flatMap((name) =>
          pattern.test(name) ? (
            <a key={name} class="button" href={fileUrl(`${results}/${name}`)} download>
              <Icon name="download" /> {name.replace(/^charts\//, '')}
            </a>
          ) : (
            []
          ),
        )}
      </div>
    </section>
  );
  return (
    <div class="exports">
      {group(
        'Reports',
        `The publisher's report holds every answered question about ${game.name}. The others hold this one. Each opens offline.`,
        /^report\./,
        <PublishButton game={game} />,
      )}
      {group('Tables', 'They open in any spreadsheet.', /\.csv$/)}
      {group('Charts', 'PNG for slides, and SVG for print.', /^charts\/.*\.(png|svg)$/)}
    </div>
  );
}
