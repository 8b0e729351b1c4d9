import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string) => fileURLToPath(new URL(`src/${path}`, import.meta.url));

/** Those that need more than Node, such as a browser, or more time than `npm test` should take. */
export const SLOW_TESTS = ['tests/system/**/*.test.ts', 'tests/**/*.slow.test.ts'];

export default defineConfig({
  resolve: {
    // Fixture games import the package by name, as a user's would.
    alias: [
      { find: /^evenkeel$/, replacement: source('index.ts') },
      { find: /^evenkeel\/rulebook$/, replacement: source('input/rulebook/index.ts') },
      { find: /^evenkeel\/(boards|dice|games|testing)$/, replacement: source('$1/index.ts') },
    ],
  },
  test: {
    include: ['tests/**/*.test.ts'],
    exclude: SLOW_TESTS,
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
