// Part of `npm run lint`. Biome finds circles of imports, but has no short way to put folders in order.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

/** The folders of src/, lowest first. A file may import from its own folder and from those before it. */
const LAYERS = `engine stats boards dice agents armies games rulebook input testing play findings replay report
  studies store run workbench cli`.split(/\s+/);
/** The five games are written as a user's game would be, on the public contract alone. */
const ONLY = { games: ['engine', 'boards', 'dice'] };

const source = process.argv[2] ?? 'src';
const layerOf = (path) => (path.includes(sep) ? path.split(sep)[0] : undefined);

function faultOf(file, target) {
  const [from, to] = [layerOf(file), layerOf(target)];
  if (from === undefined || to === undefined || to === '..') return undefined;
  if (!LAYERS.includes(from)) return `${from}/ has no place among the layers in scripts/lint-layers.js`;
  const allowed = [from, ...(ONLY[from] ?? LAYERS.slice(0, LAYERS.indexOf(from)))];
  if (!allowed.includes(to)) return `${from}/ may not import from ${to}/`;
  const isOneStudy = to === 'studies' && target.split(sep).length > 2 && !target.includes(`${sep}common${sep}`);
  return isOneStudy && from !== to ? 'only studies/ may know a study by name' : undefined;
}

for (const file of readdirSync(source, { recursive: true }).filter((name) => /\.tsx?$/.test(name))) {
  for (const [, path] of readFileSync(join(source, file), 'utf8').matchAll(/(?:from |import\(?\s*)'(\.[^']*)'/g)) {
    const fault = faultOf(file, join(dirname(file), path));
    if (fault === undefined) continue;
    console.error(`${join(source, file)}: ${fault} (${path}).`);
    process.exitCode = 1;
  }
}
