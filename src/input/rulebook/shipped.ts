import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder of the rulebooks that come with the package. */
export const SHIPPED = fileURLToPath(new URL('../../../rulebooks/', import.meta.url));

export function shippedNames(): string[] {
  return readdirSync(SHIPPED)
    .flatMap((file) => /^(.+)\.yaml$/.exec(file)?.[1] ?? [])
    .sort();
}

export function shippedFile(name: string): string | undefined {
  return shippedNames().includes(name) ? join(SHIPPED, `${name}.yaml`) : undefined;
}
