import { randomBytes } from 'node:crypto';
import { contentHash } from '../../core/hash.ts';
import { withoutEmbedding } from './html/embedding.ts';
import { shownPage } from './html/record-page.ts';
import type { EvidenceRecord, PageSeal, RecordContent } from './record.ts';
import { PART_HASH_LENGTH, sealOf } from './seal.ts';

/** The digest covers the page as this version draws it, so a later version can verify it without drawing it alike. */
export function sealRecord(content: RecordContent): EvidenceRecord {
  const standIn = randomBytes(32).toString('hex');
  const sealed = { ...content, page: pageSealOf(shownPage(content, standIn), standIn) };
  return { ...sealed, seal: { ...sealOf(sealed), countersignature: null } };
}

const BOUNDARY = /(?=<header>|<section |<\/main>)/;

/** Hashes all of a page but its data and the digest that it shows, since those two hold this seal. */
export function pageSealOf(page: string, digest: string): PageSeal {
  const shown = withoutEmbedding(page).replaceAll('\r\n', '\n').trim();
  const hashOf = (text: string) => contentHash('evidence-page/1', text.split(digest));
  const sections = shown.split(BOUNDARY).flatMap((text) => {
    const heading = text.startsWith('<header>') ? 'Release record' : /<h2>([^<]*)/.exec(text)?.[1];
    return heading ? [[heading, hashOf(text).slice(0, PART_HASH_LENGTH)]] : [];
  });
  return { hash: hashOf(shown), sections: Object.fromEntries(sections) };
}
