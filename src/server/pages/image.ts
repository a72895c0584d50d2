import { NotFoundError } from '../../core/errors.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { readMedia } from '../../store/cases.ts';
import { IMAGE_TYPES } from '../api/open-api.ts';
import type { Output, Parsed } from '../api/types.ts';

export async function image({ store }: Workspace, { hash }: Parsed<'image'>): Promise<Output<'image'>> {
  const media = await readMedia(store, hash);
  // Raster types only: an SVG can carry a script.
  if (media && IMAGE_TYPES.includes(media.mediaType)) return media;
  throw new NotFoundError('There is no such image.', { remedy: 'Take its hash from a case.' });
}
