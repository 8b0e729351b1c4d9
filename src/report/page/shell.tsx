import { readFileSync } from 'node:fs';
import type { ComponentChildren } from 'preact';
import { render } from 'preact-render-to-string';
import { plain } from '../text.ts';

/** The page may load nothing, so it is the same offline, and opening it tells no one. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

interface Shell {
  title: string;
  /** Names of `.css` and `.js` files in assets/, to be inlined in this order. */
  assets: readonly string[];
  body: ComponentChildren;
}

/** A whole HTML file that needs no other. */
export function htmlFile({ title, assets, body }: Shell): string {
  const inlined = (ending: string) => assets.filter((name) => name.endsWith(ending)).map(asset);
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{plain(title)}</title>
        <link rel="icon" href="data:," />
        <style dangerouslySetInnerHTML={{ __html: inlined('.css').join('\n') }} />
      </head>
      <body>
        {body}
        {inlined('.js').map((script) => (
          <script type="module" dangerouslySetInnerHTML={{ __html: script }} />
        ))}
      </body>
    </html>
  );
  return `<!doctype html>\n${render(page)}\n`;
}

function asset(name: string): string {
  return readFileSync(new URL(`assets/${name}`, import.meta.url), 'utf8');
}
