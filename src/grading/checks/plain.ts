/** Text without the typography that hides a phrase: curly quotes, unusual spaces and hyphens, Markdown emphasis. */
export function plain(text: string): string {
  if (!/[^ -)+-^a-~]| {2}/.test(text)) return text;
  return text
    .normalize('NFKC')
    .replace(/[*`\p{Cf}]|(?<![\p{L}\p{N}_])_{1,3}|_{1,3}(?![\p{L}\p{N}_])/gu, '')
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐-–−]/g, '-')
    .replace(/\s+/g, ' ');
}
