export type { Distribution } from './distribution.ts';
export { FormulaError, type FormulaOptions, formula, type Roll, roll } from './roll.ts';
