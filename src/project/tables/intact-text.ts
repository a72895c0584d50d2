import { isUtf8 } from 'node:buffer';
import { UsageError } from '../../core/errors.ts';
import { decodeText } from '../read-text.ts';

/** Refuses text that decoding damaged: "50 µg" must never reach a target with its unit lost. */
export function intactText(bytes: Uint8Array, name: string): string {
  const text = decodeText(bytes);
  const damage = text.indexOf('\uFFFD');
  if (damage < 0 || isUtf8(bytes)) return text;
  throw new UsageError('This is not UTF-8 text.', {
    place: `${name}, line ${text.slice(0, damage).split('\n').length}`,
    remedy: 'Save it with the UTF-8 encoding. In Excel, choose "CSV UTF-8" or .xlsx.',
  });
}
