import { type AgentSpec, agentLabel } from '../../agents/spec.ts';
import type { Results } from '../../findings/results.ts';
import { foremost } from '../../report/checks.ts';
import type { Section } from '../../report/content.ts';
import { differenceCell } from '../../report/differences.ts';
import { meanInterval } from '../../stats/intervals.ts';

/** How far the players of `trained` can be trusted, in any study and in its repeats. */
export function trainedSection(results: Results): Section[] {
  const within = ({ run, repeats = [] }: Results, prefix: string): { name: string; agents: AgentSpec[] }[] => [
    ...run.variants
      .filter(({ detailed }, index) => detailed || index === 0)
      .map(({ name, agents }) => ({ name: prefix + name, agents })),
    ...repeats.flatMap((repeat) => within(repeat, `${prefix}${repeat.name}: `)),
  ];
  const found = within(results, '').flatMap(({ name, agents }) => {
    const byLabel = new Map(agents.map((spec) => [agentLabel({ ...spec, forbid: [] }), spec.trained]));
    return [...byLabel.values()].flatMap((trained) => {
      if (trained === undefined) return [];
      const { players, furtherGain } = trained;
      return { name, players, gain: { value: furtherGain.mean, low: null, high: null, ...meanInterval(furtherGain) } };
    });
  });
  if (found.length === 0) return [];
  const { shown, notes } = foremost(found, ({ gain }) => (gain.low ?? 0) > 0, 'run.json');
  const columns = [
    { head: 'Variant', name: true },
    { head: 'Trained', name: true },
    { head: 'A further round gains, in points (95% interval)' },
  ];
  const rows = shown.map(({ name, players, gain }) => [
    name,
    players[0].use,
    gain.value === 0 && gain.low === 0 ? 'nothing found' : differenceCell(gain, true),
  ]);
  const verdict = found.some(({ gain }) => (gain.low ?? 0) > 0)
    ? 'A player who trained on still gains against these, so they have not finished learning. Give them more games, as in { use: trained, games: 20000 }.'
    : 'A further round of training brought no clear gain.';
  const method = `The players of ${found[0].players.length} independent trainings took the games in turn. The intervals of win rates and of the study's own figures include the differences between them; those of other metrics do not.`;
  return [
    {
      heading: 'How well the players were trained',
      table: { columns, rows },
      notes: [`${verdict} ${method}`, ...notes],
    },
  ];
}
