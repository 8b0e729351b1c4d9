import { distance } from 'fastest-levenshtein';
import { FormulaError, plainName } from '../dice/parse.ts';
import { nearestName, unknownName } from '../engine/nearest.ts';

/** The keys that lead to a value: `attack, steps, hit, need`, or a table, a row and a column. */
export type Path = readonly string[];

export interface Fault {
  path: Path;
  /** Complete but for the file and line. */
  message: string;
  isWarning: boolean;
}

/** Gathers what is wrong with a rulebook, each cause once. */
export class Faults {
  readonly found: Fault[] = [];
  private readonly causes = new Set<string>();

  get errors(): string[] {
    return this.found.filter((fault) => !fault.isWarning).map((fault) => fault.message);
  }

  /** Of faults with the same `cause`, only the first is kept. */
  add(path: Path, message: string, cause = `${path} ${message}`, isWarning = false): undefined {
    if (this.causes.has(cause)) return;
    this.causes.add(cause);
    this.found.push({ path, message: path.length > 0 ? `${path.join('.')}: ${message}` : message, isWarning });
  }

  warn(path: Path, message: string, cause?: string): undefined {
    this.add(path, message, cause, true);
  }

  /** A name that no row has. Very like one that does exist, it is a slip; otherwise its row may be still to come. */
  unused(path: Path, what: string, name: string, names: readonly string[]): void {
    const nearest = plainName(nearestName(name, names) ?? '');
    const isSlip = distance(plainName(name), nearest) <= (nearest.length > 5 ? 2 : 1);
    if (isSlip) this.add(path, unknownName(what, name, names));
    else this.warn(path, `No row has the ${what} "${name}", so this is never true.`, `${what} ${name}`);
  }

  /** Runs `read`, and reports a formula's error at this path. */
  guard<T>(path: Path, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      return this.add(path, error.message, error.message.startsWith('Unknown') ? error.message : undefined);
    }
  }
}
