/** Something wrong in what the user gave us. Its message is complete, and is shown without a stack trace. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

const LISTED = 30;

export interface Problem {
  /** `file:line:column`, a flag or a key path. Empty if the message names its own. */
  place: string;
  message: string;
  /** Sorts the problems of a file from the top down. */
  offset?: number;
}

/** Gathers all that is wrong, so that the user can fix it in one go. */
export class Problems {
  readonly warnings: string[] = [];
  private found: Problem[] = [];

  get count(): number {
    return this.found.length;
  }

  add(problem: Problem): void {
    this.found.push(problem);
  }

  warn(problem: Problem): void {
    const line = describeProblem(problem);
    if (!this.warnings.includes(line)) this.warnings.push(line);
  }

  /** Runs `read` and hands back its problems unreported: a sweep skips what it cannot play. One call at a time. */
  async apart<T>(read: () => Promise<T>): Promise<{ result: T; problems: Problem[] }> {
    const before = this.count;
    const result = await read();
    return { result, problems: this.found.splice(before) };
  }

  toError(): InputError {
    const rank = ({ offset }: Problem) => offset ?? Number.MAX_SAFE_INTEGER;
    const sorted = this.found.toSorted((a, b) => rank(a) - rank(b));
    const lines = [...new Set(sorted.map(describeProblem))];
    const rest = lines.length > LISTED ? [`… and ${lines.length - LISTED} more.`] : [];
    return new InputError([...lines.slice(0, LISTED), ...rest].join('\n'));
  }
}

function describeProblem({ place, message }: Problem): string {
  return place === '' ? message : `${place}: ${message}`;
}
