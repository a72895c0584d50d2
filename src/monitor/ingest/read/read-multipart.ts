import { isObject, type JsonObject } from '../../../core/json.ts';
import { type Delivery, SpanFault } from '../delivery.ts';
import { readFeedback, readRun, requireId } from './read-run.ts';
import { parseExactly } from './values.ts';

const FIELDS = ['inputs', 'outputs', 'extra', 'error'];
const LONGEST_HEADERS = 2000;

/** Reads what LangSmith's SDKs post to /runs/multipart. It throws if the body is cut short. */
export function readMultipart(body: Buffer, contentType: string, delivery: Delivery): void {
  const runs = new Map<string, Map<string, Buffer>>();
  for (const { name, bytes } of partsOf(body, contentType)) {
    const [kind, id, field = ''] = name.split('.');
    if (kind === 'feedback') delivery.add(() => readFeedback(objectIn(bytes)));
    else if (kind === 'attachment') {
      const image = delivery.addImage(bytes);
      if (image) delivery.add(() => ({ id: requireId(id), images: [image] }));
    } else if (kind === 'post' || kind === 'patch') {
      const key = `${kind}.${id}`;
      runs.set(key, (runs.get(key) ?? new Map()).set(field, bytes));
    }
  }
  for (const [key, parts] of runs) {
    delivery.add(() => {
      const run: JsonObject = { id: key.slice(key.indexOf('.') + 1), ...objectIn(parts.get('')) };
      for (const field of FIELDS) {
        const bytes = parts.get(field);
        if (bytes) run[field] = jsonIn(bytes);
      }
      return readRun(run, delivery);
    });
  }
}

function jsonIn(bytes: Buffer | undefined) {
  const value = bytes && parseExactly(bytes.toString());
  if (value === undefined) throw new SpanFault('malformed');
  return value;
}

export function objectIn(bytes: Buffer | undefined): JsonObject {
  const value = jsonIn(bytes);
  if (isObject(value)) return value;
  throw new SpanFault('malformed');
}

/** No part has a file name, so a parser of forms would take attachments for text and damage them. */
function* partsOf(body: Buffer, contentType: string): Generator<{ name: string; bytes: Buffer }> {
  const boundary = /boundary="?([^";\s]+)/i.exec(contentType)?.[1];
  const delimiter = Buffer.from(`\r\n--${boundary}`);
  const first = boundary === undefined ? -1 : body.indexOf(delimiter.subarray(2));
  if (first < 0) throw new SyntaxError('It has no boundary.');
  let start = first + delimiter.length - 2;
  while (body.toString('latin1', start, start + 2) !== '--') {
    const end = body.indexOf(delimiter, start);
    if (end < 0) throw new SyntaxError('It is cut short.');
    const part = body.subarray(start, end);
    const gap = part.subarray(0, LONGEST_HEADERS).indexOf('\r\n\r\n');
    const name = /\bname="([^"]*)"/.exec(part.toString('utf8', 0, Math.max(gap, 0)))?.[1];
    if (name !== undefined) yield { name, bytes: part.subarray(gap + 4) };
    start = end + delimiter.length;
  }
}
