import type { Expectation } from './experiment.ts';
import { rangeOf } from './measures.ts';
import { readMeasure } from './read-measure.ts';
import type { CheckedVariant } from './read-variant.ts';
import { betweenSchema } from './schema.ts';
import { parseWritten } from './schema-parts.ts';
import type { Written } from './written.ts';

export function readExpect(written: Written, variants: readonly CheckedVariant[]): Expectation[] | undefined {
  if (!written.isGiven) return undefined;
  const example = `{ side: ${variants[0].sides[0]}, between: [0.45, 0.55] }`;
  if (!Array.isArray(written.value)) return written.mustBe(`a list of tests such as ${example}`);
  return written.members().flatMap((test) => {
    if (test.members().length === 0) return test.mustBe(`a test such as ${example}`) ?? [];
    return readExpectation(test, variants) ?? [];
  });
}

function readExpectation(written: Written, variants: readonly CheckedVariant[]): Expectation | undefined {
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
