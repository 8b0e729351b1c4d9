import { z } from 'zod';
import { experimentSchema } from './schema.ts';

/** To an editor's YAML parser, `10_000` and `50%` are text. */
const SPELT_NUMBER = '^[+-]?\\d+(_\\d+)+(\\.\\d+)?$';
const PERCENTAGE = '^[+-]?(\\d+\\.?\\d*|\\.\\d+) ?%$';

/** The JSON Schema of an experiment file, for editors. Draft 7 is the one that they all know. */
export function experimentJsonSchema(): object {
  const schema = z.toJSONSchema(experimentSchema, {
    target: 'draft-7',
    io: 'input',
    unrepresentable: 'any',
    override({ jsonSchema }) {
      const { type } = jsonSchema;
      if (type !== 'integer' && type !== 'number') return;
      const pattern = type === 'integer' ? SPELT_NUMBER : `${SPELT_NUMBER}|${PERCENTAGE}`;
      Object.assign(jsonSchema, { type: [type, 'string'], pattern });
    },
  });
  return { title: 'An evenkeel experiment', ...schema };
}
