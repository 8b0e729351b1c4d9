import { z } from 'zod';
import { agentLabel } from '../../agents/spec.ts';
import { reachOf } from '../../findings/estimate.ts';
import { isCooperative } from '../../findings/fairness.ts';
import type { Conclusion, Results } from '../../findings/results.ts';
import type { Bounds } from '../../findings/rows.ts';
import { listed as quoted } from '../../findings/warnings.ts';
import { measureName, ofTheParty } from '../../input/measures.ts';
import { readAgent } from '../../input/read-agents.ts';
import { oneAgent, readLater } from '../../input/schema-parts.ts';
import { type Patch, patched } from '../../input/variants.ts';
import { foremost } from '../../report/checks.ts';
import type { Section } from '../../report/content.ts';
import { differenceText } from '../../report/differences.ts';
import { formatFigure } from '../../report/numbers.ts';
import { listed } from '../../report/text.ts';
import { ALPHA, criticalValue } from '../../stats/intervals.ts';
import { defineStudy } from '../study.ts';

interface CrossCheckRow extends Bounds {
  agent: string;
  conclusion: string;
  value: number | null;
  changed: boolean;
}

export default defineStudy({
  schema: readLater(z.union([oneAgent, z.array(oneAgent)])).describe(
    'Repeat with each of these agents, and flag the conclusions that change',
  ),
  repeats: true,
  settles: 'players',

  async read(_shape, written, base, reader) {
    const plan: { agent: string; patch: Patch }[] = [];
    const seats = (patch: Patch) => JSON.stringify(reader.seatingsWith(base, patch).map(({ agents }) => agents));
    for (const member of Array.isArray(written.value) ? written.members() : [written]) {
      const all = await readAgent(base.game, member, reader.files);
      const patch = all && { agents: [{ all }] };
      const seated = patch && patched(base, '', patch);
      if (patch === undefined || seated === undefined) continue;
      const [problem] =
        'reason' in seated ? seated.problems : reader.seatingsWith(base, patch).flatMap(({ problems }) => problems);
      if (problem !== undefined) member.report(problem.message);
      if (problem !== undefined || 'reason' in seated) continue;
      const agent = agentLabel(seated.variant.agents[0]);
      if (plan.some((other) => other.agent === agent)) member.report(`crossCheck names ${agent} twice.`);
      else if (seats(patch) === seats({})) {
        member.report(`With ${agent} in place of the experiment's agents, the same games would be played again.`);
      } else plan.push({ agent, patch });
    }
    return plan.length > 0 ? plan : undefined;
  },

  async run(plan, scope) {
    const repeats = plan.map(({ agent, patch }) => ({ name: agent, folder: 'cross-check', patch }));
    const [own, ...others] = (await scope.repeat([undefined, ...repeats])).map(({ run }) => run.conclusions ?? []);
    const originals = new Map(own.map((conclusion) => [conclusion.name, conclusion]));
    const alpha = ALPHA / Math.max(1, own.length * others.length);
    const crossCheck = plan.flatMap(({ agent }, index) => {
      const rows = others[index].map((conclusion): CrossCheckRow => {
        const { name, value, low, high } = conclusion;
        const original = originals.get(name);
        const changed = original !== undefined && hasChanged(original, conclusion, alpha);
        return { agent, conclusion: name, value, ci_low: low, ci_high: high, changed };
      });
      const names = rows.filter((row) => row.changed).map((row) => row.conclusion);
      if (names.length > 0) {
        scope.warn(`The answer depends on who plays: with ${agent}, the conclusion changes for ${quoted(names)}.`);
      }
      return rows;
    });
    return { tables: { crossCheck } };
  },

  tables: {
    crossCheck: { file: 'cross-check.csv', columns: ['agent', 'conclusion', 'value', 'ci_low', 'ci_high', 'changed'] },
  },
  checks: crossCheckSection,
});

/** Two decided verdicts speak for themselves. Short of that, the figures must be further apart than luck explains. */
function hasChanged(before: Conclusion, after: Conclusion, alpha: number): boolean {
  const isDecided = ({ verdict }: Conclusion) => verdict !== undefined && verdict !== 'undecided';
  if (isDecided(before) && isDecided(after)) return before.verdict !== after.verdict;
  if (before.value === null || after.value === null) {
    return before.value !== after.value && ![before.verdict, after.verdict].includes('undecided');
  }
  const luck = (Math.hypot(reachOf(before), reachOf(after)) * criticalValue(alpha)) / criticalValue();
  return Math.abs(after.value - before.value) > luck;
}

function crossCheckSection(results: Results & { crossCheck?: CrossCheckRow[] }): Section[] {
  const { run, crossCheck } = results;
  const repeats = results.repeats?.filter(({ by }) => by === 'crossCheck') ?? [];
  if (crossCheck === undefined) return [];
  const own = listed([
    ...new Set(
      (run.variants.length > 0 ? run.variants : [run.experiment.base]).flatMap(({ agents }) => agents.map(agentLabel)),
    ),
  ]);
  const changes = (name: string) => crossCheck.filter((row) => row.conclusion === name && row.changed);
  const { shown, notes } = foremost(run.conclusions ?? [], ({ name }) => changes(name).length > 0, 'cross-check.csv');
  const line = (first: string, agent: string, conclusion: Conclusion, changed: boolean) => {
    const verdict = [conclusion.verdict, changed && '(CHANGED)'].filter(Boolean).join(' ');
    return [first, agent, foundText(conclusion), verdict];
  };
  // cross-check.csv names a side, where the reader of a co-operative game thinks of the party.
  const party = isCooperative(results) ? results.winRates.flatMap(({ side }) => [{ side }, { score: side }]) : [];
  const spoken = (name: string) =>
    party.reduce((text, each) => text.replace(`: ${measureName(each)}`, `: ${measureName(ofTheParty(each))}`), name);
  const rows = shown.flatMap((original) => [
    line(spoken(original.name), own, original, false),
    ...repeats.flatMap(({ agent, run: { conclusions = [] } }) => {
      const again = conclusions.find(({ name }) => name === original.name);
      const changed = changes(original.name).some((row) => row.agent === agent);
      return again === undefined ? [] : [line('', agent, again, changed)];
    }),
  ]);
  const columns = [
    { head: 'Conclusion', name: true },
    { head: 'Agent', name: true },
    { head: 'Found (95% interval)' },
    { head: 'Verdict', name: true },
  ];
  const summary = crossCheck.some((row) => row.changed)
    ? 'Some conclusions depend on who plays.'
    : `No conclusion was shown to change with ${listed(repeats.map(({ agent }) => agent))}.`;
  const spread = 'Each interval is for one agent. The gaps between agents come on top of it.';
  return [
    { heading: 'Cross-check with other agents', table: { columns, rows }, notes: [`${summary} ${spread}`, ...notes] },
  ];
}

function foundText(conclusion: Conclusion): string {
  const { isRate: rate, isDifference } = conclusion;
  return isDifference ? differenceText(conclusion, rate) : formatFigure(conclusion, rate).full;
}
