import { LENGTH } from '../engine/metrics.ts';
import { unknownName } from '../engine/nearest.ts';
import { isRecord, matchName } from '../engine/param-values.ts';
import type { Expectation } from './experiment.ts';
import { type Events, FIRST_SEAT, type Measure, rangeOf } from './measures.ts';
import type { VariantOutline } from './read-variant.ts';
import { betweenSchema, parseWritten } from './schema-parts.ts';
import type { Written } from './written.ts';

/** The keys of each form, its own first. `side` comes last, since a metric may have one too. */
const FORMS = [['metric', 'side', 'subject', 'per'], ['score'], ['ending'], ['side', 'minus']];
const KEYS = [...new Set(FORMS.flat())];

/**
 * A measure that every one of the variants can give, or the default if none was written. `otherKeys` may stand beside
 * its own. `undefined` means that a problem was reported. Endings and subjects are known only once games are played.
 */
export function readMeasure(
  written: Written,
  variants: readonly VariantOutline[],
  otherKeys: readonly string[] = [],
): Measure | undefined {
  if (!written.isGiven) {
    const [{ game, sides }] = variants;
    const isRenamed =
      variants.every((other) => other.game === game) && variants.some((other) => !other.sides.includes(sides[0]));
    return isRenamed ? { score: FIRST_SEAT } : readMeasure(written.standIn({ score: sides[0] }), variants);
  }
  if (!isRecord(written.value)) return written.mustBe(`a map such as { side: ${variants[0].sides[0]} }`);
  const { problems } = written.source;
  const before = problems.count;
  written.allowKeys([...KEYS, 'given', ...otherKeys]);
  const members = written.members().filter(({ key }) => KEYS.includes(key));
  const form = FORMS.find(([first]) => members.some(({ key }) => key === first));
  if (form === undefined) {
    return problems.count > before ? undefined : written.report('A measure needs score, side, ending or metric.');
  }
  const measure: Record<string, string | undefined> = {};
  for (const member of members) {
    if (form.includes(member.key)) measure[member.key] = readName(member, variants);
    else member.report(`A measure cannot have both ${form[0]} and ${member.key}.`);
  }
  if (measure.minus !== undefined && measure.minus === measure.side) {
    written.at('minus').report('minus must name another side.');
  }
  if (measure.metric === LENGTH && (measure.side || measure.subject || measure.per === 'event'))
    written.report(`${LENGTH} has no side or subject, and no events.`);
  const given = written.at('given').isGiven ? readGiven(written.at('given'), variants) : undefined;
  return problems.count > before ? undefined : ({ ...measure, ...(given && { given }) } as Measure);
}

function readGiven(written: Written, variants: readonly VariantOutline[]): Events | undefined {
  if (!isRecord(written.value) || !written.at('metric').isGiven)
    return written.mustBe('a map such as { metric: bought, subject: gold }');
  const keys = ['metric', 'side', 'subject'];
  written.allowKeys(keys);
  const members = written.members().filter(({ key }) => keys.includes(key));
  const given = Object.fromEntries(members.map((member) => [member.key, readName(member, variants)]));
  if (given.metric === LENGTH) return written.report(`Every game has a ${LENGTH}, so it cannot be what is given.`);
  return { ...given, metric: given.metric as string };
}

/** A side or a metric, by the key that it is written under, which every one of the variants must have. */
export function readName(written: Written, variants: readonly VariantOutline[]): string | undefined {
  const text = written.text('a name');
  if (text === undefined || written.key === 'ending' || written.key === 'subject') return text;
  if (written.key === 'per') return matchName(text, ['game', 'event']) ?? written.mustBe('game or event');
  const what = written.key === 'metric' ? 'metric' : 'side';
  const namesIn = ({ game, sides }: VariantOutline) =>
    what === 'side' ? sides : [...Object.keys(game.metrics ?? {}), LENGTH];
  const name = matchName(text, variants.flatMap(namesIn));
  if (name === undefined) return written.report(unknownName(what, text, [...new Set(variants.flatMap(namesIn))]));
  const lacking = variants.find((variant) => !namesIn(variant).includes(name));
  return lacking ? written.report(`The variant "${lacking.variant.name}" has no ${what} "${name}".`) : name;
}

export function readExpect(written: Written, variants: readonly VariantOutline[]): Expectation[] | undefined {
  if (!written.isGiven) return undefined;
  const example = `{ side: ${variants[0].sides[0]}, between: [0.45, 0.55] }`;
  if (!Array.isArray(written.value)) return written.mustBe(`a list of tests such as ${example}`);
  return written.members().flatMap((test) => {
    if (test.members().length === 0) return test.mustBe(`a test such as ${example}`) ?? [];
    return readExpectation(test, variants) ?? [];
  });
}

function readExpectation(written: Written, variants: readonly VariantOutline[]): Expectation | undefined {
  const measure = readMeasure(written, variants, ['between']);
  const ends = written.at('between');
  const [low, high] = parseWritten(ends, betweenSchema) ?? [];
  if (measure === undefined || low === undefined) return undefined;
  if (low > high) return ends.report(`between must start with its lower end: [${high}, ${low}].`);
  const [least, most] = rangeOf(measure);
  if (low < least || high > most) {
    return ends.report(`This measure is a fraction from ${least} to ${most}. Write 45% or 0.45, and not 45.`);
  }
  return { measure, between: [low, high] };
}
