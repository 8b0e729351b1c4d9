import { render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { FolderView } from '../views.ts';
import { Ask } from './ask.tsx';
import { Game } from './game.tsx';
import { Home, statusOf } from './home.tsx';
import { Button, Empty, Failure, Header, Icon, Loading } from './parts.tsx';
import { Question, QuestionText } from './question.tsx';
import { Start } from './start.tsx';
import { connect, folder, link, route, step, toast, trouble } from './store.ts';

function Screen({ view }: { view: FolderView }) {
  const [screen, id, part] = route.value;
  const game = view.games.find((each) => each.id === id || each.questions.some(({ file }) => file === id));
  const question = game?.questions.find(({ file }) => file === id);
  if (screen === 'file') {
    return (
      <>
        <Header title={id} />
        <QuestionText key={id} file={id} game={game} line={Number(part)} />
      </>
    );
  }
  if (screen === 'start' || view.games.length === 0) return <Start isFirst={view.games.length === 0} />;
  if (!screen) return <Home view={view} />;
  if (game && screen === 'game') return <Game key={id} entry={game} tab={part} />;
  if (game && screen === 'ask') return <Ask key={id} entry={game} study={part} />;
  if (game && question) return <Question key={id} game={game} question={question} tab={part} />;
  return (
    <Empty title="That is no longer in the folder">
      <a href={link()}>Back to the overview</a>
    </Empty>
  );
}

function setTheme(theme: string | null): void {
  if (theme === null) return;
  document.documentElement.dataset.theme = theme;
  localStorage.setItem('theme', theme);
}

function switchTheme(): void {
  const now =
    document.documentElement.dataset.theme ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');
  setTheme(now === 'dark' ? 'light' : 'dark');
}

function Sidebar({ view }: { view: FolderView | undefined }) {
  const [screen = '', id] = route.value;
  const [isOpen, setOpen] = useState(false);
  useEffect(() => setOpen(false), [screen, id]);
  const current = (is: boolean) => (is ? 'page' : undefined);
  return (
    <aside class={isOpen ? 'sidebar open' : 'sidebar'}>
      <div class="brand">
        <button
          type="button"
          class="button quiet bare menu"
          aria-label="Menu"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon name="menu" />
        </button>
        <img src="/icon.svg" alt="" />
        <span>
          <strong>evenkeel</strong>
          <small>{view?.name}</small>
        </span>
      </div>
      <nav aria-label="Games and questions">
        <a href={link()} aria-current={current(screen === '')}>
          <Icon name="home" /> Overview
        </a>
        {view?.games.map((game) => (
          <div key={game.id} class="group">
            <a class="game" href={link('game', game.id)} aria-current={current(screen === 'game' && id === game.id)}>
              <Icon name="die" /> <span>{game.name}</span>
            </a>
            {game.questions.map((question) => (
              <a
                key={question.file}
                href={link('question', question.file)}
                aria-current={current(id === question.file)}
              >
                <i class={`dot ${statusOf(question).look}`} title={statusOf(question).text} />{' '}
                <span>{question.title}</span>
              </a>
            ))}
          </div>
        ))}
        <a class="group" href={link('start')} aria-current={current(screen === 'start')}>
          <Icon name="plus" /> New game
        </a>
      </nav>
      <div class="tools">
        <Button
          look="quiet"
          icon="undo"
          label={`Undo${view?.undo ? `: ${view.undo}` : ''}`}
          disabled={!view?.undo}
          onClick={() => step('undo')}
        />
        <Button
          look="quiet"
          icon="redo"
          label={`Redo${view?.redo ? `: ${view.redo}` : ''}`}
          disabled={!view?.redo}
          onClick={() => step('redo')}
        />
        <Button look="quiet" icon="theme" label="Switch between light and dark" onClick={switchTheme} />
      </div>
    </aside>
  );
}

function Toast() {
  const close = () => {
    toast.value = undefined;
  };
  return (
    <div role="status">
      {toast.value && (
        <div class={toast.value.isError ? 'toast bad' : 'toast'}>
          <span>{toast.value.text}</span>
          {toast.value.canUndo && <Button onClick={() => step('undo')}>Undo</Button>}
          <Button look="quiet" icon="close" label="Close" onClick={close} />
        </div>
      )}
    </div>
  );
}

function App() {
  const view = folder.value;
  return (
    <>
      <button type="button" class="button skip" onClick={() => document.querySelector('main')?.focus()}>
        Skip to the content
      </button>
      <Sidebar view={view} />
      <main tabIndex={-1}>
        <Failure text={trouble.value} />
        {view ? <Screen view={view} /> : !trouble.value && <Loading />}
        <Toast />
      </main>
    </>
  );
}

addEventListener('keydown', (event) => {
  // A field or an editor has an undo of its own.
  const isTyping = (event.target as Element).closest('input:not([type=checkbox]), [contenteditable]') !== null;
  const key = event.key.toLowerCase();
  if (isTyping || !(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key)) return;
  event.preventDefault();
  void step(key === 'y' || event.shiftKey ? 'redo' : 'undo');
});
setTheme(localStorage.getItem('theme'));
connect();
render(<App />, document.body);
