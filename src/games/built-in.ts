/** Each game is loaded only when asked for, which keeps start-up quick. */
export const builtInGames: Record<string, () => Promise<{ default: unknown }>> = {
  arcade: () => import('./arcade/index.ts'),
  dust: () => import('./dust/index.ts'),
  interlopers: () => import('./interlopers/index.ts'),
  mayhem: () => import('./mayhem/index.ts'),
  quest: () => import('./quest/index.ts'),
};
