/** An `evenkeel` command as it would be typed, quoted so that a shell takes each word as text. */
export function commandLine(...words: (string | number)[]): string {
  return ['evenkeel', ...words.map(String).map(quoted)].join(' ');
}

function quoted(word: string): string {
  if (/^[\w@+=:,./-]+$/.test(word)) return word;
  // Double quotes work in every shell, but leave these characters alive.
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}
