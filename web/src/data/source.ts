import type { Input, Output } from '../../../src/server/api/types.ts';
import { SNAPSHOT_ELEMENT, type Snapshot } from '../../../src/server/saved/snapshot.ts';
import { savedSource } from './saved-source.ts';
import { type PageRoute, serverSource } from './server-source.ts';

export interface Source {
  get<Name extends PageRoute>(name: Name, input: Input<Name>): Promise<Output<Name>>;
  imageUrl(hash: string): string | undefined;
}

const embedded = document.getElementById(SNAPSHOT_ELEMENT)?.textContent;

/** Present in a saved file, which has no server behind it. */
export const snapshot: Snapshot | undefined = embedded ? JSON.parse(embedded) : undefined;

export const source: Source = snapshot ? savedSource(snapshot) : serverSource;
