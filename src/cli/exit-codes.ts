export const EXIT = { done: 0, unmet: 1, badInput: 2, fault: 3, interrupted: 130 } as const;
