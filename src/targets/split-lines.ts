/** Turns chunks of text into lines. A line longer than `limit.length` is reported once, and ends the reading. */
export function splitLines(
  onLine: (line: string) => void,
  limit?: { length: number; onExceeded(): void },
): (chunk: string) => void {
  let partial = '';
  return (chunk) => {
    if (limit && partial.length > limit.length) return;
    let start = 0;
    for (let end = chunk.indexOf('\n'); end >= 0; end = chunk.indexOf('\n', start)) {
      const line = partial + chunk.slice(start, end);
      partial = '';
      start = end + 1;
      onLine(line);
    }
    partial += chunk.slice(start);
    if (limit && partial.length > limit.length) limit.onExceeded();
  };
}
