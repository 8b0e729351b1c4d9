/** Keeps a name as it is where every file system would take it for one plain folder. */
export function folderName(name: string): string {
  const plain = name.replace(/[\p{Cc}<>:"/\\|?*]+/gu, '-');
  const short = [...plain].slice(0, 60).join('');
  const trimmed = short.replace(/^[\s.-]+|[\s.-]+$/g, '') || 'experiment';
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(trimmed) ? `_${trimmed}` : trimmed;
}
