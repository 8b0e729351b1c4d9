import { defineConfig } from 'vitest/config';
import unit, { SLOW_TESTS } from './vitest.config.ts';

export default defineConfig({ ...unit, test: { ...unit.test, include: SLOW_TESTS, exclude: [] } });
