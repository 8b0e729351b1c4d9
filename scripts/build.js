import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = new URL('../', import.meta.url);

rmSync(new URL('dist', root), { recursive: true, force: true });
const compile = spawnSync('tsc', { cwd: root, shell: true, stdio: 'inherit' });
if (compile.status !== 0) process.exit(compile.status ?? 1);
cpSync(new URL('src/report/page/assets', root), new URL('dist/report/page/assets', root), { recursive: true });
const page = fileURLToPath(new URL('src/workbench/page', root));
const { metafile } = await build({
  absWorkingDir: page,
  entryPoints: ['main.tsx', 'main.css', 'index.html', 'frame.html', 'icon.svg'],
  outdir: fileURLToPath(new URL('dist/workbench/page', root)),
  loader: { '.html': 'copy', '.svg': 'copy' },
  format: 'esm',
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
});
// The page holds copies of other packages, whose licences must go with them.
const bundled = new Set(
  Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
);
const licences = [...bundled].sort().flatMap((path) => {
  const folder = resolve(page, path);
  const files = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
  return [path.replace(/.*node_modules\//, ''), ...files.map((name) => readFileSync(resolve(folder, name), 'utf8'))];
});
writeFileSync(new URL('dist/workbench/page/licences.txt', root), licences.join('\n\n'));
chmodSync(new URL('dist/cli/main.js', root), 0o755);

const { experimentJsonSchema } = await import(new URL('dist/run/schema.js', root));
writeFileSync(
  new URL('dist/experiment.schema.json', root),
  `${JSON.stringify(await experimentJsonSchema(), null, 2)}\n`,
);

const { rulebookJsonSchema } = await import(new URL('dist/rulebook/schema.js', root));
writeFileSync(new URL('dist/rulebook.schema.json', root), `${JSON.stringify(rulebookJsonSchema(), null, 2)}\n`);
