/** As much of JSON Schema as the forms and the editor read. */
export interface Schema {
  type?: string | string[];
  description?: string;
  enum?: (string | number)[];
  const?: string | number;
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
}

/** The shapes that a value may have, with unions opened up. */
export function shapesOf(schema: Schema): Schema[] {
  const members = schema.properties ? undefined : (schema.anyOf ?? schema.oneOf);
  return members?.flatMap(shapesOf).filter(({ type }) => type !== 'null') ?? [schema];
}

/** What may stand under a key. */
export function schemasAt(schema: Schema, keys: readonly string[]): Schema[] {
  const inner = (shape: Schema, key: string) =>
    shape.properties?.[key] ?? (typeof shape.additionalProperties === 'object' ? shape.additionalProperties : []);
  const opened = (one: Schema): Schema[] =>
    shapesOf(one).flatMap((shape) => (shape.items ? opened(shape.items) : shape));
  return keys.reduce((shapes, key) => shapes.flatMap((shape) => inner(shape, key)).flatMap(opened), opened(schema));
}
