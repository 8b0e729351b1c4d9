import type { VariantRecord } from '../results/results.ts';

/** A parameter's value on one line: a force as counts, and a text of many lines, such as a map, by its size. */
export function valueText(value: VariantRecord['params'][string]): string {
  if (Array.isArray(value)) return forceText(value);
  if (typeof value === 'object') return 'a new row';
  const lines = String(value).trim().split('\n');
  return lines.length > 1 ? `(${lines.length} lines of text)` : String(value);
}

/** `2 tank, 1 interceptor` */
function forceText(units: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const unit of units) counts.set(unit, (counts.get(unit) ?? 0) + 1);
  return [...counts].map(([unit, count]) => `${count} ${unit}`).join(', ') || 'nothing';
}
