export { default as arcade } from './arcade/index.ts';
