import { useState } from 'preact/hooks';
import type { FolderView, GameEntry, QuestionEntry } from '../views.ts';
import { Button, Header, Icon } from './parts.tsx';
import { act, ask, download, link, runs, tell } from './store.ts';

const KINDS = { rulebook: 'Rulebook', code: 'Game in code', 'built-in': 'Built-in game' };

export const runOf = (file: string) => runs.value.find((run) => run.file === file);
export const isActive = (file: string) => ['waiting', 'running', 'stopping'].includes(runOf(file)?.status ?? '');

export function statusOf({ file, answer }: QuestionEntry): { look: string; text: string } {
  const status = runOf(file)?.status;
  if (isActive(file)) return { look: 'busy', text: status === 'waiting' ? 'Waiting its turn' : 'Running' };
  if (status === 'failed') return { look: 'bad', text: 'Failed' };
  if (status === 'stopped' || answer?.isComplete === false) return { look: 'caution', text: 'Stopped early' };
  if (answer === undefined) return { look: '', text: 'Not run yet' };
  return answer.stale ? { look: 'caution', text: 'Changed since' } : { look: 'good', text: 'Up to date' };
}

export const Status = ({ question }: { question: QuestionEntry }) => (
  <span class={`badge ${statusOf(question).look}`} title={question.answer?.stale}>
    {statusOf(question).text}
  </span>
);

export function Home({ view }: { view: FolderView }) {
  return (
    <div class="narrow">
      <Header title="Overview" about={`The games and questions in the folder ${view.name}.`} />
      {view.games.map((game) => (
        <GameCard key={game.id} game={game} />
      ))}
    </div>
  );
}

export function PublishButton({ game }: { game: GameEntry }) {
  const [isBusy, setBusy] = useState(false);
  const answered = game.questions.filter(({ answer }) => answer?.isComplete);
  const publish = async () => {
    setBusy(true);
    await act(async () => {
      const { html, warnings } = await ask('publish', { files: answered.map(({ file }) => file) });
      download(`${game.name} report.html`, html);
      const stale = answered.flatMap(({ title, answer }) =>
        answer?.stale ? `“${title}” was answered before your latest changes.` : [],
      );
      if (stale.length + warnings.length > 0)
        tell(['The report is saved, but read this before you send it:', ...stale, ...warnings].join('\n'), {
          isKept: true,
        });
    });
    setBusy(false);
  };
  return answered.length === 0 ? null : (
    <Button icon="download" disabled={isBusy} onClick={publish}>
      {isBusy ? 'Making the report…' : "Publisher's report"}
    </Button>
  );
}

function GameCard({ game }: { game: GameEntry }) {
  return (
    <section class="card flush">
      <header class="card-head">
        <div>
          <h2>
            <a href={link('game', game.id)}>{game.name}</a>
          </h2>
          <p class="muted">
            {KINDS[game.kind]}
            {game.kind !== 'built-in' && ` · ${game.id}`}
          </p>
        </div>
        <div class="row">
          <PublishButton game={game} />
          <a class="button" href={link('game', game.id)}>
            Edit the game
          </a>
          <a class="button primary" href={link('ask', game.id)}>
            <Icon name="plus" /> Ask a question
          </a>
        </div>
      </header>
      {game.questions.length === 0 && <p class="line muted">No questions yet. A good first one is “Is it fair?”</p>}
      {game.questions.map((question) => (
        <a key={question.file} class="line" href={link('question', question.file)}>
          <span>
            <strong>{question.title}</strong>
            <span class="muted">{question.answer ? `${question.answer.headline}.` : question.file}</span>
          </span>
          <Status question={question} />
        </a>
      ))}
    </section>
  );
}
