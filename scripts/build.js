import { spawnSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';

const root = new URL('../', import.meta.url);

rmSync(new URL('dist', root), { recursive: true, force: true });
const compile = spawnSync('tsc', { cwd: root, shell: true, stdio: 'inherit' });
if (compile.status !== 0) process.exit(compile.status ?? 1);
chmodSync(new URL('dist/cli/main.js', root), 0o755);
