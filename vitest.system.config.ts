import { defineConfig } from 'vitest/config';
import unit from './vitest.config.ts';

// Tests that need more than Node, such as a browser, or more time than `npm test` should take.
export default defineConfig({
  ...unit,
  test: { ...unit.test, include: ['tests/system/**/*.test.ts'], exclude: [] },
});
