import { aroundLink, type Block, type Report, type ReportTable } from './content.ts';
import { plain } from './text.ts';

/** The report for a repository or a forum. Its pictures are the SVG files in `charts/`. */
export function markdownOf({ subject, question, sections, colophon }: Report): string {
  const parts = [
    `# ${text(question)}`,
    text(subject),
    ...sections.flatMap(({ heading, blocks }) => [`## ${text(heading)}`, ...blocks.map(blockText)]),
    '---',
    text(colophon),
  ];
  return `${parts.join('\n\n')}\n`;
}

function blockText(block: Block): string {
  switch (block.kind) {
    case 'finding':
      return `**${text(block.text)}**`;
    case 'paragraph':
    case 'note': {
      if (block.link === undefined) return text(block.text);
      const [before, words, after] = aroundLink(text(block.text), block.link);
      return `${before}[${words}](#${block.link.id})${after}`;
    }
    case 'heading':
      return `### ${text(block.text)}`;
    case 'command':
      return fenced(block.text);
    case 'list':
      return block.items.map((item) => `- ${text(item)}`).join('\n');
    case 'terms':
      return block.terms.map(([term, meaning]) => `- **${text(term)}.** ${text(meaning)}`).join('\n');
    case 'table':
      return tableText(block.table);
    case 'chart':
      return `![${inline(block.chart.title)}](charts/${block.chart.name}.svg)`;
    case 'replay':
      return `- **${text(block.title)}.** ${text(block.text)}`;
    case 'fold':
      // Many forums show no HTML, so nothing is folded away.
      return [`#### ${text(block.summary)}`, ...block.blocks.map(blockText)].join('\n\n');
    case 'choice': {
      const [{ variant, blocks }] = block.options;
      const which = `For the variant “${variant}” (report.html lets you choose another):`;
      return [text(which), ...blocks.map(blockText)].join('\n\n');
    }
  }
}

function tableText({ columns, rows }: ReportTable): string {
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`;
  return [
    line(columns.map(({ head }) => inline(head))),
    line(columns.map(({ name }) => (name ? ':--' : '--:'))),
    ...rows.map((row) => line(row.map(inline))),
  ].join('\n');
}

function fenced(command: string): string {
  const longest = Math.max(2, ...(command.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longest + 1);
  return `${fence}sh\n${command.split('\n').map(plain).join('\n')}\n${fence}`;
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Keeps text from becoming markup, a table's border, a formula or a link. */
function inline(words: string): string {
  return plain(words)
    .trim()
    .replace(/[\\`*_[\]|~#$@]|:(?=\/\/)|(?<=www)\./gi, '\\$&')
    .replace(/[&<>]/g, (sign) => ENTITIES[sign]);
}

/** At the start of a line, a few more signs would begin a list or a rule. */
function text(words: string): string {
  return inline(words)
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}
