import { createRequire } from 'node:module';
import { Ajv } from 'ajv';

const schema = createRequire(import.meta.url)('vega-lite/vega-lite-schema.json');
const ajv = new Ajv({ strict: false, validateFormats: false, inlineRefs: false, code: { optimize: false } });

/** Checks a spec against Vega-Lite's own JSON Schema. */
export const isVegaLite = ajv.compile(schema);
