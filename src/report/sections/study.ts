import type { Block } from '../content.ts';
import { figures, paragraph, viewBlocks } from './blocks.ts';
import type { Facts } from './facts.ts';

export function study({ whole, study: view }: Facts): Block[] {
  if (view === undefined) return [];
  const { title } = whole.run.experiment;
  const pictures = figures(view.charts());
  return [
    // A title has taken the question's place at the top.
    ...paragraph(title && title !== view.question ? view.question : ''),
    ...pictures.slice(0, 1),
    ...view.sections.flatMap(viewBlocks),
    ...pictures.slice(1),
  ];
}

export function checks(facts: Facts): Block[] {
  return facts.checks.flatMap(viewBlocks);
}
