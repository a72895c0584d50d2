import { paint, printable } from '../terminal.ts';

/** Someone's text in full, indented under a label. */
export function block(label: string, text: string): string {
  return `${paint('dim', `${label}:`)}\n${printable(text).replace(/^/gm, '  ')}`;
}
