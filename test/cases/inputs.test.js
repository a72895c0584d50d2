import { truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bytesHash } from '../../src/core/hash.ts';
import { createProject } from '../support/project.js';
import { startServer } from '../support/servers.js';
import { casesIn, jsonCases, load, refusal } from './support.js';

const PNG = Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.alloc(200_000, 1)]);
const JPEG = Buffer.from('ffd8ffe000104a464946', 'hex');
const JPEG_URL = `data:image/png;base64,${JPEG.toString('base64')}`;
const png = { hash: bytesHash(PNG), mediaType: 'image/png' };
const jpeg = { hash: bytesHash(JPEG), mediaType: 'image/jpeg' };

describe('messages', () => {
  const messages = [
    { role: 'system', content: 'Be brief.' },
    { role: 'user', content: 'Hello' },
    { role: 'assistant', content: 'Hi' },
    { role: 'user', content: '{{ 7*7 }}' },
  ];

  test('are the same in a sheet, under "messages" and under "input"', async () => {
    const sheet = `messages\n"${JSON.stringify(messages).replaceAll('"', '""')}"`;
    const cases = await jsonCases([{ messages }]);
    expect(cases[0].input).toEqual({ kind: 'messages', messages });
    expect(await jsonCases([{ input: messages }])).toEqual(cases);
    expect(await casesIn('cases.csv', sheet)).toEqual(cases);
    expect(await casesIn('cases.csv', sheet, { columns: { input: 'messages' } })).toEqual(cases);
  });

  test('another list is JSON', async () => {
    const input = [{ role: 'nurse', name: 'day shift' }];
    expect(await jsonCases([{ input }])).toMatchObject([{ input: { kind: 'value', value: input } }]);
  });

  test.each([
    [{ messages: messages.slice(0, 3) }, /do not end with one from the user.*"expected"/],
    [{ messages: [] }, /do not end with one from the user/],
    [{ messages: ['Hello'] }, /not a list of objects/],
    [{ messages: [{ role: 'tool', content: '5' }] }, /Message 1: Its role is missing or unknown/],
    [{ messages: [{ role: 'user', content: ' ' }] }, /Message 1: It is empty/],
    [{ messages: [{ role: 'user', content: [{ type: 'input_audio' }] }] }, /neither text nor an image/],
    [{ messages, input: 'Hello' }, /both an input and messages/],
  ])('fault %# is refused', async (record, message) => {
    expect(await refusal(jsonCases([record]))).toMatch(message);
  });
});

describe('images', () => {
  async function loadWithImages(file, content) {
    const project = createProject({
      [`cases/${file}`]: content,
      'cases/photos/a.jpg': PNG,
      'cases/b.jpg': JPEG,
    });
    return { project, ...(await load(`cases/${file}`, undefined, project.directory)) };
  }

  test('are known by their bytes, whatever their name says', async () => {
    const sheet = `input,image\nRead it,photos\\a.jpg\n,"photos/a.jpg\nb.jpg"\nInline,"${JPEG_URL}"\nNone,`;
    const { cases, images } = await loadWithImages('cases.csv', sheet);
    expect(cases.map(({ input }) => input)).toEqual([
      { kind: 'value', value: 'Read it', images: [png] },
      { kind: 'value', value: '', images: [png, jpeg] },
      { kind: 'value', value: 'Inline', images: [jpeg] },
      { kind: 'value', value: 'None' },
    ]);
    expect([...images.keys()]).toEqual([png.hash, jpeg.hash]);
    for (const [hash, read] of images) expect(bytesHash(await read())).toBe(hash);
  });

  test('may be parts of a message', async () => {
    const content = [
      { type: 'text', text: 'What is this?' },
      { type: 'image_url', image_url: { url: JPEG_URL } },
      { type: 'image', image: 'photos/a.jpg' },
    ];
    const { cases } = await loadWithImages('cases.yaml', [
      { messages: [{ role: 'User', content }], image: 'b.jpg' },
    ]);
    expect(cases[0].input.messages).toEqual([
      { role: 'user', content: 'What is this?', images: [jpeg, png, jpeg] },
    ]);
  });

  test('one that changes after loading is noticed', async () => {
    const { project, images } = await loadWithImages('cases.csv', 'image\nb.jpg');
    project.write({ 'cases/b.jpg': Buffer.from(JPEG).fill(0, 5) });
    expect(await refusal(images.get(jpeg.hash)())).toContain('b.jpg: This image was changed');
  });

  test('a URL is never fetched', async () => {
    const server = await startServer(() => ({ body: '' }));
    expect(await refusal(jsonCases([{ image: `${server.url}/a.png` }]))).toContain('URLs are never fetched');
    expect(server.requests).toEqual([]);
  });

  test('one that is missing, of another kind or too large is refused', async () => {
    const sheet = (path) => loadWithImages('cases.csv', `image\n${path}`);
    expect(await refusal(sheet('c.jpg'))).toMatch(/row 2: The image .*c\.jpg is missing/);
    expect(await refusal(sheet('photos'))).toContain('missing or unreadable');
    expect(await refusal(sheet('cases.csv'))).toContain('is not a PNG, JPEG, GIF or WebP');
    const project = createProject({ 'cases.csv': 'image\na.png', 'a.png': PNG });
    truncateSync(project.path('a.png'), 51 * 2 ** 20);
    expect(await refusal(load('cases.csv', undefined, project.directory))).toContain('limit of 50 MB');
  });
});
