import { bytesHash } from '../core/hash.ts';
import type { Message } from '../core/transcript.ts';

export interface Block {
  name: string;
  /** Ours alone: data never goes into a tag. */
  attributes?: string;
  text: string;
}

/**
 * Wraps each text, unaltered, in tags that end in a mark found in none of the texts, so that no text can
 * close its block. The mark comes from the content, which keeps prompts repeatable and cacheable.
 */
export function renderBlocks(blocks: Block[]): { mark: string; text: string } {
  const content = blocks.map(({ text }) => text).join('\n');
  let digest = bytesHash(content);
  while (content.includes(digest.slice(0, 8))) digest = bytesHash(digest);
  const mark = digest.slice(0, 8);
  const rendered = blocks.map(
    ({ name, attributes = '', text }) => `<${name}-${mark}${attributes}>\n${text}\n</${name}-${mark}>`,
  );
  return { mark, text: rendered.join('\n') };
}

/** What the two sides said, as material for `ask`. An image is only mentioned. */
export function dialogueBlocks(messages: Message[]): Block[] {
  return messages
    .filter(({ role }) => role !== 'system')
    .map(({ role, content, images = [] }) => ({
      name: role,
      text: [content, ...images.map(() => '[an image]')].join('\n'),
    }));
}
