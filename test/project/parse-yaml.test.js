import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseYaml } from '../../src/project/parse-yaml.ts';
import { readText } from '../../src/project/read-text.ts';
import { createProject } from '../support/project.js';

const laughs = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);

test.each([
  ['a repeated key', 'a: 1\nb: 2\na: 3', /f\.yaml, line 3: This key appears twice/],
  ['a tab', 'a:\n\tb: 1', /line 2: .*tabs/],
  ['an unquoted colon', 'a: 1\nb: Rule: be kind', /line 2: .*quote text/],
  ['a pattern in double quotes', 'a: "\\d+ mg"', /line 1: .*single quotes/],
  ['text that starts with !', 'a: !important text', /line 1: .*starts with a symbol/],
  ['a no-break space', 'a: 1\nb:\u00a02\nc: 3', /line 2: .*no-break space/],
  ['text cut at a #', 'a: b # fine\nc: Can I stop pill #2 today?', /line 2: .*cuts this text short/],
  ['a quotation after >, without repeating it', 'a: > Ann has stopped', /^(?!.*Ann).*not valid YAML/],
  ['text that starts with *, without repeating it', 'a: *Ann', /^(?!.*Ann).*starts with \*/],
  ['a second document', 'a: 1\n---\nb: 2', /line 2: A second YAML document/],
  ['aliases that multiply', ['a0: &a0 x', ...laughs].join('\n'), /aliases cannot be expanded/],
  ['an alias of itself', 'a: &a [*a]', /more than 100 levels/],
  ['deep nesting', '['.repeat(200) + ']'.repeat(200), /more than 100 levels/],
  ['nesting past the stack', '['.repeat(20_000) + ']'.repeat(20_000), /more than 100 levels/],
])('refuses %s', (_, text, message) => {
  expect(() => parseYaml(text, 'f.yaml')).toThrow(message);
});

test('shares an anchor among hundreds of items, and merges with <<', () => {
  const { value } = parseYaml(`- &base { a: 1, b: 2 }\n${'- { <<: *base, b: 3 }\n'.repeat(500)}`, 'f.yaml');
  expect(value[500]).toEqual({ a: 1, b: 3 });
});

test('finds the line of a path, or of the nearest key above it', () => {
  const { lineOf } = parseYaml('# note\ra:\r\n  b:\r\n    - x\r\n    - c: 1\r\n      7: 2', 'f.yaml');
  expect([['a'], ['a', 'b', 1], ['a', 'b', 1, '7'], ['a', 'b', 9]].map(lineOf)).toEqual([2, 5, 6, 3]);
});

test('follows an alias to the line of the latest anchor of its name', () => {
  const { lineOf } = parseYaml('a: &x [1]\nb: *x\nc: &x [2]\nd: *x', 'f.yaml');
  expect([lineOf(['b', 0]), lineOf(['d', 0])]).toEqual([1, 3]);
});

test('reads text with a byte order mark, and names a file that it cannot read', async () => {
  const text = '\uFEFFµg “dose”';
  const project = createProject({ 'a.txt': text, 'b.txt': Buffer.from(text, 'utf16le'), 'big.txt': '' });
  truncateSync(project.path('big.txt'), 501 * 1024 * 1024);
  expect(await readText(project.path('a.txt'))).toBe('µg “dose”');
  expect(await readText(project.path('b.txt'))).toBe('µg “dose”');
  await expect(readText(project.path('c.txt'))).rejects.toThrow('c.txt: There is no such file');
  await expect(readText(project.directory)).rejects.toThrow('This is a folder');
  await expect(readText(project.path('big.txt'))).rejects.toThrow('limit of 500 MB');
});
