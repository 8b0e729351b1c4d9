import type { Drawings } from '../charts/files.ts';
import type { Report, ReportSection } from '../content.ts';
import { plain } from '../text.ts';
import { VIEWER_ASSETS } from '../viewer/viewer.tsx';
import { Blocks } from './blocks.tsx';
import { htmlFile } from './shell.tsx';

const ASSETS = ['report.css', 'tooltips.js', 'print.js', 'choice.js', ...VIEWER_ASSETS];

/** These come before the list of contents, so that the decision is the first thing read. */
const OPENING = ['answer', 'warnings'];

export function htmlOf({ subject, question, sections, colophon }: Report, drawings: Drawings): string {
  const opening = sections.filter(({ id }) => OPENING.includes(id));
  const rest = sections.filter(({ id }) => !OPENING.includes(id));
  const section = ({ id, heading, blocks }: ReportSection) => (
    <section id={id}>
      <h2>{heading}</h2>
      <Blocks blocks={blocks} drawings={drawings} />
    </section>
  );
  const body = (
    <main>
      <header>
        <p class="subject">{plain(subject)}</p>
        <h1>{plain(question)}</h1>
      </header>
      {opening.map(section)}
      <nav aria-label="Contents">
        {rest.map(({ id, heading }) => (
          <a href={`#${id}`}>{heading}</a>
        ))}
      </nav>
      {rest.map(section)}
      <footer>{plain(colophon)}</footer>
    </main>
  );
  return htmlFile({ title: question, assets: ASSETS, body });
}
