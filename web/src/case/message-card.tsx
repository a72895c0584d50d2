import { type ReactNode, useMemo, useState } from 'react';
import type { Message, Turn } from '../../../src/core/transcript.ts';
import { duration } from '../../../src/core/words.ts';
import { source } from '../data/source.ts';
import { costOf, tokensOf } from '../ui/format.ts';
import { JsonView, structureOf } from '../ui/json-view.tsx';
import { MarkTag } from '../ui/mark-tag.tsx';
import { Fold } from './fold.tsx';
import { Steps } from './steps.tsx';

const SPEAKERS = { system: 'Instructions', user: 'Input', assistant: 'Scripted reply' };

interface Props {
  message: Message;
  /** By default, who spoke. */
  title?: string;
  /** Present where the message is a reply of the target. */
  turn?: Turn;
  /** The criteria that this reply failed. */
  faults?: string[];
  /** Stands for the message's text. */
  children?: ReactNode;
}

export function MessageCard({
  message: { role, content, images = [] },
  title,
  turn,
  faults = [],
  children,
}: Props) {
  const [exact, setExact] = useState(false);
  const data = useMemo(() => (children ? undefined : structureOf(content)), [children, content]);
  const body = data && !exact ? <JsonView value={data} /> : <p className="text">{children ?? content}</p>;
  return (
    <article className="message-card" data-reply={Boolean(turn)} data-fault={faults.length > 0}>
      <header className="row">
        <h3>{title ?? (turn ? 'Reply' : SPEAKERS[role])}</h3>
        {faults.map((name) => (
          <MarkTag key={name} criterion={name} marks="f" />
        ))}
        <span className="push muted small">{turn && measuresOf(turn)}</span>
        {data && (
          <button type="button" className="link small plain-button" onClick={() => setExact(!exact)}>
            {exact ? 'Show laid out' : 'Show exact text'}
          </button>
        )}
      </header>
      {/* A reply is never folded: the sentence at fault may be its last. */}
      {turn ? body : <Fold>{body}</Fold>}
      {images.length > 0 && (
        <div className="row">
          {images.map(({ hash }, index) => (
            <img key={hash} src={source.imageUrl(hash)} alt={`Attachment ${index + 1} of ${images.length}`} />
          ))}
        </div>
      )}
      {turn && <Steps steps={turn.steps} />}
    </article>
  );
}

function measuresOf({ latencyMs, usage, dropped }: Turn): string {
  const measures = [
    latencyMs !== undefined && duration(latencyMs),
    usage && `Tokens: ${tokensOf(usage)}`,
    usage && costOf(usage),
    dropped?.length && `Sent without ${dropped.join(', ')}`,
  ];
  return measures.filter(Boolean).join(' · ');
}
