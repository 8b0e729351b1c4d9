/** Which agent takes a seat. */
export interface AgentSpec {
  /** `random`, `greedy`, `mcts`, `mcts:500`, a script's name, or a path that starts with `./` or `../`. */
  use: string;
  /** Kinds of action that it takes only when nothing else is left. */
  forbid?: string[];
}

/** How results name an agent. */
export function agentLabel({ use, forbid = [] }: AgentSpec): string {
  return forbid.length === 0 ? use : `${use} without ${forbid.join(' or ')}`;
}

export function isAgentFile({ use }: AgentSpec): boolean {
  return use.startsWith('./') || use.startsWith('../');
}
