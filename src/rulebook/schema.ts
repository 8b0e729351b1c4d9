import { type Key, RULES } from './keys.ts';

type Schema = Record<string, unknown>;

const VALUE: Schema = { type: ['string', 'number', 'boolean', 'null'] };
const map = (each: Schema | boolean): Schema => ({ type: ['object', 'null'], additionalProperties: each });
const sheet = (description: string): Schema => ({ description, type: ['string', 'object', 'array', 'null'] });

function schemaOf(key: Key): Schema {
  const description = key.doc;
  if (key.is === 'paths') return { description, ...map(true) };
  if (key.is === 'named') return { description, ...map(schemaOf(key.each)) };
  if (key.is === 'group') {
    const properties = Object.fromEntries(Object.entries(key.keys).map(([name, inner]) => [name, schemaOf(inner)]));
    // A key with dots is a path into the group.
    const group = { description, ...map(false), properties, patternProperties: { '\\.': {} } };
    if (key.many) return { description, anyOf: [group, { type: 'array', items: group }] };
    return key.short === undefined ? group : { description, anyOf: [group, VALUE] };
  }
  const words = key.words === undefined ? [] : [{ enum: key.words }];
  const number = { type: [key.is === 'whole' ? 'integer' : 'number', 'null'], minimum: key.min, maximum: key.max };
  const shapes: Record<typeof key.is, Schema[]> = {
    formula: key.bySide ? [VALUE, map(VALUE)] : [VALUE],
    naturals: [VALUE, { type: 'array', items: VALUE }],
    steps: [VALUE, { type: 'array', items: VALUE }],
    bool: [{ type: ['boolean', 'null'] }, { enum: ['yes', 'no'] }],
    whole: [number],
    number: [number],
    word: [{ type: 'null' }],
    data: [{}],
  };
  return { description, anyOf: [...words, ...shapes[key.is]] };
}

/** For editors, which then offer each key with its meaning. */
export function rulebookJsonSchema(): Schema {
  const rules = schemaOf(RULES);
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'An evenkeel rulebook',
    ...rules,
    type: 'object',
    required: ['rulebook'],
    anyOf: [{ required: ['extends'] }, { required: ['units', 'weapons', 'attack'] }],
    properties: {
      $schema: { type: 'string' },
      rulebook: { description: "The game's name", type: ['string', 'number'] },
      description: { description: 'One line on what the game is', ...VALUE },
      extends: { description: 'The file, or shipped rulebook, that this one changes', type: 'string' },
      units: sheet('A sheet such as army.xlsx#Units, or rows by name'),
      weapons: sheet('A sheet such as army.xlsx#Weapons, or rows by name'),
      upgrades: sheet('A sheet such as army.xlsx#Upgrades, or rows by name'),
      charts: { description: 'Tables of numbers for lookup()', ...map(sheet('A sheet, or rows by heading')) },
      forces: { description: 'The two sides, each with its army', ...map({ type: ['object', 'array', 'null'] }) },
      ...(rules.properties as Schema),
    },
  };
}
