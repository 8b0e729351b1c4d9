import { execFileSync, spawn } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { until } from './waiting.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const scratchFolder = () => realpathSync(mkdtempSync(join(tmpdir(), 'evenkeel workbench ')));

/** Packs this checkout's build and unpacks it beside its own dependencies alone. Gives the command's file. */
export function installPacked(scratch) {
  // With its scripts, packing would build afresh while other tests use the build.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const source = join(scratch, 'source');
  for (const name of manifest.files) cpSync(join(ROOT, name), join(source, name), { recursive: true });
  writeFileSync(join(source, 'package.json'), JSON.stringify(manifest));
  execFileSync('npm pack --silent', { cwd: source, shell: true });
  execFileSync('tar', ['-xzf', `source/evenkeel-${manifest.version}.tgz`], { cwd: scratch });
  for (const name of Object.keys(manifest.dependencies)) {
    const link = join(scratch, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), link, 'junction');
  }
  return join(scratch, 'package', manifest.bin.evenkeel);
}

/** Starts the workbench on a new folder with these files. */
export async function openWorkbench(main, folder, files = {}) {
  const write = (file, content) => {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), content);
  };
  for (const [file, content] of Object.entries(files)) write(file, content);
  const args = [main, 'workbench', folder, '--port', '0', '--no-open', '--workers', '1'];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = new Promise((resolve) => child.on('close', resolve));
  let printed = '';
  child.stdout.on('data', (text) => (printed += text));
  const link = await until(() => /http:\S+(?=\s)/.exec(printed)?.[0]);
  const [origin, token] = link.split('/#token=');
  return {
    link,
    origin,
    token,
    write,
    read: (file) => readFileSync(join(folder, file), 'utf8'),
    has: (file) => existsSync(join(folder, file)),
    async ask(name, input = {}) {
      const request = { method: 'POST', headers: { Authorization: `Bearer ${token}` }, body: JSON.stringify(input) };
      const response = await fetch(`${origin}/api/${name}`, request);
      return { status: response.status, ...(await response.json()) };
    },
    close() {
      child.kill('SIGINT');
      return ended;
    },
  };
}

/** One roll decides it. Each side holds a number that the other cannot see. `more` replaces members. */
export const coinGame = (more = '', before = '') => `import { defineGame, int, win } from 'evenkeel';
${before}
export default defineGame({
  name: 'coin',
  params: { need: int(5, { min: 1, max: 20, doc: 'What north must roll', origin: 'invented' }) },
  sides: () => ['north', 'south'],
  setup: ({ dice }) => ({ secrets: [dice.roll(6), dice.roll(6)], winner: -1 }),
  actor: () => 0,
  actions: () => ['roll', 'give up'],
  apply(state, action, { dice, params }) {
    state.winner = action === 'roll' && dice.roll(20) >= params.need ? 0 : 1;
  },
  outcome: ({ winner }) => (winner < 0 ? undefined : win(winner)),
  agents: { eager: () => 'roll' },
  ${more}
});
`;
