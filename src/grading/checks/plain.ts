/** Text without the typography that hides a phrase: curly quotes, unusual spaces and hyphens, Markdown emphasis. */
export function plain(text: string): string {
  if (!/[^ -)+-^a-~]| {2}/.test(text)) return text;
  return straighten(text)
    .normalize('NFKC')
    .replace(/[*`\p{Cf}]|\b_{1,3}|_{1,3}\b/gu, '')
    .replace(/[‐-–−]/g, '-')
    .replace(/\s{2,}|[^\S ]/g, ' ');
}

export function straighten(text: string): string {
  return text.replace(/[‘’ʼ]/g, "'").replace(/[“”]/g, '"');
}
