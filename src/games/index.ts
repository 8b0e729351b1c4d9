export { default as arcade } from './arcade/index.ts';
export { default as dust } from './dust/index.ts';
export { default as interlopers } from './interlopers/index.ts';
export { default as mayhem } from './mayhem/index.ts';
export { default as quest } from './quest/index.ts';
