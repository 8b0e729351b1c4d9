import { checkSections } from '../checks.ts';
import type { Block } from '../content.ts';
import { figures, paragraph, viewBlocks } from './blocks.ts';
import type { Facts } from './facts.ts';

export function study({ whole, study: view, charts }: Facts): Block[] {
  if (view === undefined) return [];
  const { title } = whole.run.experiment;
  const pictures = figures(charts('study'));
  return [
    // A title has taken the question's place at the top.
    ...paragraph(title && title !== view.question ? view.question : ''),
    ...pictures.slice(0, 1),
    ...view.sections.flatMap(viewBlocks),
    ...pictures.slice(1),
  ];
}

export function checks({ whole }: Facts): Block[] {
  return checkSections(whole).flatMap(viewBlocks);
}
