import { diffWordsWithSpace } from 'diff';
import { type ReactNode, useMemo } from 'react';

/** Bounds the work on long replies that have little in common. */
const MOST_EDITS = 600;
/** Where less than this is shared, marking the differences would mark nearly everything. */
const LEAST_SHARED = 0.3;

/** One column's reply with the words marked that differ: from the first column's, or for that one, from the second's. */
export function ReplyDiff({ replies, column }: { replies: (string | null)[]; column: number }) {
  const text = replies[column] ?? '';
  const other = replies[column === 0 ? 1 : 0] ?? text;
  return useMemo(() => marked(text, other), [text, other]);
}

function marked(text: string, other: string): ReactNode {
  const changes = (diffWordsWithSpace(other, text, { maxEditLength: MOST_EDITS }) ?? []).filter(
    ({ removed }) => !removed,
  );
  const stretches: { start: number; text: string; added: boolean }[] = [];
  changes.forEach(({ value, added: isNew }, index) => {
    const last = stretches.at(-1);
    // A space is marked only between two changed words, to join them.
    const added = value.trim() === '' ? Boolean(last?.added && changes[index + 1]?.added) : isNew;
    if (last?.added === added) last.text += value;
    else stretches.push({ start: last ? last.start + last.text.length : 0, text: value, added });
  });
  const shared = stretches.reduce((sum, stretch) => sum + (stretch.added ? 0 : stretch.text.length), 0);
  if (shared <= LEAST_SHARED * Math.min(text.length, other.length)) return text;
  return stretches.map((stretch) =>
    stretch.added ? <mark key={stretch.start}>{stretch.text}</mark> : stretch.text,
  );
}
