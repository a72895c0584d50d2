import type { Image, ReadImage } from '../core/transcript.ts';
import { saveMedia } from './cases.ts';
import { addRows } from './put-rows.ts';
import type { Store } from './store.ts';

export async function keepImages(
  store: Store,
  holder: string,
  images: Image[],
  read: ReadImage,
): Promise<void> {
  for (const image of new Map(images.map((item) => [item.hash, item])).values()) {
    await addRows(store, 'production_media', [{ holder, hash: image.hash }]);
    await saveMedia(store, image, read);
  }
}
