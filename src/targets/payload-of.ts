import type { JsonObject } from '../core/json.ts';
import type { Image, ReadImage } from '../core/transcript.ts';
import type { TargetPayload, TargetRequest } from './target.ts';

/** What leaves Countersign for one call. */
export async function payloadOf(
  { input, messages, context, thread }: TargetRequest,
  { prompts, options = {} }: { prompts: Record<string, string>; options?: JsonObject },
  readImage: ReadImage,
): Promise<TargetPayload> {
  const sent: TargetPayload['messages'] = [];
  for (const { role, content, images } of messages) {
    const urls = images && (await Promise.all(images.map((image) => dataUrl(image, readImage))));
    sent.push(urls ? { role, content, images: urls } : { role, content });
  }
  const images = sent.findLast(({ role }) => role === 'user')?.images ?? [];
  return {
    input,
    messages: sent,
    ...(context !== undefined && { context }),
    images,
    prompts,
    options,
    thread,
  };
}

async function dataUrl(image: Image, readImage: ReadImage): Promise<string> {
  return `data:${image.mediaType};base64,${Buffer.from(await readImage(image)).toString('base64')}`;
}
