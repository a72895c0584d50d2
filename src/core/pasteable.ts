/** Starts a line of ours with what its reader must type for `countersign`, such as `npx countersign --config app`. */
export function pasteableLine(line: string, launcher = 'countersign'): string {
  return line.replace(/^countersign(?= )/, () => launcher);
}

/** The same for each command that a message gives in backticks. */
export function pasteable(message: string, launcher: string): string {
  return message
    .split('`')
    .map((part, index) => (index > 0 ? pasteableLine(part, launcher) : part))
    .join('`');
}
