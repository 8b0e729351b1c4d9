import { agentLabel } from '../../agents/spec.ts';
import type { Repeat } from '../../input/experiment.ts';
import { readAgent } from '../../input/read-agents.ts';
import type { CheckedVariant, VariantReader } from '../../input/read-variant.ts';
import type { Written } from '../../input/written.ts';
import type { Study } from '../index.ts';

interface Original {
  base: CheckedVariant;
  study: Study | undefined;
  readStudy(base: CheckedVariant): Promise<Study | undefined>;
  variants: VariantReader;
}

/** Reads the study again for each agent, so that what its variants say of agents is laid over that one. */
export async function readCrossCheck(written: Written, original: Original): Promise<Repeat[] | undefined> {
  if (!written.isGiven) return undefined;
  const { base, study, readStudy, variants } = original;
  const { problems } = written.source;
  const played = (variant: unknown, plain: Study | undefined) => JSON.stringify(plain ?? variant);
  const repeats: Repeat[] = [];
  for (const member of Array.isArray(written.value) ? written.members() : [written]) {
    const spec = await readAgent(base.game, member, variants.files);
    // The study's own problems have been reported once already.
    if (spec === undefined || problems.count > 0) continue;
    const seated = await variants.reseat(base, member);
    if (seated === undefined) continue;
    const agent = agentLabel(seated.variant.agents[0]);
    const repeat = { agent, base: seated.variant, study: await readStudy(seated) };
    if (repeats.some((other) => other.agent === agent)) member.report(`crossCheck names ${agent} twice.`);
    else if (played(repeat.base, repeat.study) === played(base.variant, study)) {
      member.report(`With ${agent} in place of the experiment's agents, the same games would be played again.`);
    } else repeats.push(repeat);
  }
  return repeats.length > 0 ? repeats : undefined;
}
