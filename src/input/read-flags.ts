import { checkScalar } from '../engine/param-values.ts';
import { GAMES } from './limits.ts';
import { readNumber } from './numbers.ts';
import { InputError, type Problems } from './problems.ts';
import { type Source, treeOf, Written } from './written.ts';

/** The command's flags, as they were typed. */
export interface Flags {
  games?: string;
  seed?: string;
  /** Each is `path=value`, with the value in YAML. */
  set?: string[];
  /** One agent for all, or one for each side with commas between. */
  agents?: string;
}

/** YAML would read these as they stand, so it need not be loaded. */
const PLAIN = /^(?!null$)-?[\w.][\w./%-]*$/i;

export async function readFlags(flags: Flags, problems: Problems) {
  const sourceOf = (place: string): Source => ({ problems, folder: process.cwd(), place: () => place });
  const written = (flag: string, value: unknown) => new Written(sourceOf(`--${flag}`), treeOf(value), [flag]);
  const params: Written[] = [];
  for (const text of flags.set ?? []) params.push(...(await readSetting(text, sourceOf(`--set ${text}`))));
  const agents = flags.agents?.split(',');
  return {
    games: flags.games === undefined ? undefined : readGames(written('games', flags.games)),
    seed: flags.seed === undefined ? undefined : written('seed', flags.seed).text('a number or text'),
    params,
    agents: written('agents', agents?.length === 1 ? agents[0] : agents),
  };
}

function readGames(written: Written): number | undefined {
  const checked = checkScalar(GAMES, 'games', readNumber(written.value, GAMES));
  return checked.problem === undefined ? (checked.value as number) : written.report(checked.problem);
}

async function readSetting(text: string, source: Source): Promise<Written[]> {
  const [, path, value] = /^([^=]+)=(.*)$/s.exec(text)?.map((part) => part.trim()) ?? [];
  try {
    if (!path) throw new InputError(`${source.place([], 0)}: Write it as path=value.`);
    // To YAML, nothing at all is null and "#…" is a comment.
    const isPlain = value === '' || value.startsWith('#') || PLAIN.test(value);
    const parsed = isPlain ? value : (await import('./yaml-tree.ts')).parseTree(value, source).value;
    return [new Written(source, treeOf({ [path]: parsed }))];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    source.problems.add({ place: '', message: error.message });
    return [];
  }
}
