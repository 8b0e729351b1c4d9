import type { JSX } from 'preact';
import type { Drawings } from '../charts/files.ts';
import { aroundLink, type Block, type Link } from '../content.ts';
import { plain } from '../text.ts';
import { Viewer } from '../viewer/viewer.tsx';
import { Figure } from './figure.tsx';
import { prose } from './prose.tsx';
import { Table } from './table.tsx';

export function Blocks({ blocks, drawings }: { blocks: readonly Block[]; drawings: Drawings }) {
  return <>{blocks.map((block) => element(block, drawings))}</>;
}

function element(block: Block, drawings: Drawings): JSX.Element {
  switch (block.kind) {
    case 'paragraph':
      return <p>{linked(block)}</p>;
    case 'finding':
    case 'note':
      return <p class={block.kind}>{linked(block)}</p>;
    case 'heading':
      return <h3>{plain(block.text)}</h3>;
    case 'command':
      return <pre>{block.text.split('\n').map(plain).join('\n')}</pre>;
    case 'list':
      return (
        <ul>
          {block.items.map((item) => (
            <li>{prose(item)}</li>
          ))}
        </ul>
      );
    case 'terms':
      return <dl>{block.terms.flatMap(([term, meaning]) => [<dt>{plain(term)}</dt>, <dd>{plain(meaning)}</dd>])}</dl>;
    case 'table':
      return <Table {...block.table} />;
    case 'chart':
      return <Figure chart={block.chart} drawing={drawings[block.chart.name]} />;
    case 'replay':
      return (
        <details class="extra" open={block.isOpen}>
          <summary>
            <strong>{block.title}.</strong> {plain(block.text)}
          </summary>
          <Viewer recording={block.recording} colours={block.colours} />
        </details>
      );
    case 'fold':
      return (
        <details class={block.isExtra ? 'extra' : undefined}>
          <summary>{plain(block.summary)}</summary>
          <Blocks blocks={block.blocks} drawings={drawings} />
        </details>
      );
    case 'choice':
      return (
        <div class="choice">
          <p class="note">
            <label>
              Variant{' '}
              <select autocomplete="off" disabled>
                {block.options.map(({ variant }) => (
                  <option>{plain(variant)}</option>
                ))}
              </select>
            </label>{' '}
            {block.note}
          </p>
          {block.options.map(({ blocks }, index) => (
            <div hidden={index > 0}>
              <Blocks blocks={blocks} drawings={drawings} />
            </div>
          ))}
        </div>
      );
  }
}

function linked({ text, link }: { text: string; link?: Link }) {
  if (link === undefined) return prose(text);
  const [before, words, after] = aroundLink(text, link);
  return [prose(before), <a href={`#${link.id}`}>{words}</a>, prose(after)];
}
