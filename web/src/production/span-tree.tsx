import { useState } from 'react';
import { groupBy } from '../../../src/core/collections.ts';
import type { Json } from '../../../src/core/json.ts';
import type { Content, Span } from '../../../src/core/span.ts';
import { count, duration } from '../../../src/core/words.ts';
import { Tag } from '../ui/badge.tsx';
import { Fact, Facts } from '../ui/facts.tsx';
import { costOf, tokensOf } from '../ui/format.ts';
import { JsonView } from '../ui/json-view.tsx';
import { Panel } from '../ui/panel.tsx';
import { type SpanRow, spanRows } from './span-rows.ts';

const DEEPEST_INDENT = 8;

export function SpanTree({ spans }: { spans: Span[] }) {
  const traces = [...groupBy(spans, ({ trace = '' }) => trace)];
  return (
    <Panel
      title="Behind the replies"
      hint={`${count(spans.length, 'span')} in ${count(traces.length, 'trace')}. Open one to see what went in and out.`}
    >
      {traces.map(([trace, own]) => {
        const times = own.flatMap(({ start, end }) => [start ?? [], end ?? []].flat());
        const first = Math.min(...times);
        const length = Math.max(...times) - first || 1;
        return (
          <ol key={trace} className="span-tree">
            {spanRows(own).map((row) => (
              <SpanItem key={row.span.id} {...row} placeOf={(time) => (100 * (time - first)) / length} />
            ))}
          </ol>
        );
      })}
    </Panel>
  );
}

function SpanItem({ span, depth, placeOf }: SpanRow & { placeOf: (time: number) => number }) {
  const [isOpen, setOpen] = useState(false);
  const { name = 'Unnamed', kind, start, end, error } = span;
  const isTimed = start !== undefined && end !== undefined && end >= start;
  return (
    <li>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary data-tone={error ? 'bad' : 'active'}>
          <span className="truncate" style={{ paddingLeft: 14 * Math.min(depth, DEEPEST_INDENT) }}>
            {name} <span className="muted small">{kind}</span> {error && <Tag tone="bad">Error</Tag>}
          </span>
          <svg aria-hidden="true">
            {isTimed && (
              <rect
                x={`${placeOf(start)}%`}
                width={`${Math.max(0.4, placeOf(end) - placeOf(start))}%`}
                height="100%"
                rx={2}
              />
            )}
          </svg>
          <span className="muted small">{isTimed ? duration(end - start) : 'Not timed'}</span>
        </summary>
        {isOpen && <SpanFacts span={span} />}
      </details>
    </li>
  );
}

function SpanFacts({
  span: { id, trace, error, provider, model, usage, input, output, metadata, attributes },
}: {
  span: Span;
}) {
  const laidOut = (value: Json | undefined) => value !== undefined && <JsonView value={value} />;
  return (
    <Facts>
      <Fact name="Error">{error}</Fact>
      <Fact name="Model">{[provider, model].filter(Boolean).join(' / ')}</Fact>
      <Fact name="Tokens">{usage && `${tokensOf(usage)} · ${costOf(usage)}`}</Fact>
      <Fact name="Input">{laidOut(input && contentOf(input))}</Fact>
      <Fact name="Output">{laidOut(output && contentOf(output))}</Fact>
      <Fact name="Metadata">{laidOut(metadata)}</Fact>
      <Fact name="Attributes">{laidOut(attributes)}</Fact>
      <Fact name="Span">{id}</Fact>
      <Fact name="Trace">{trace}</Fact>
    </Facts>
  );
}

function contentOf(content: Content): Json {
  return 'value' in content
    ? content.value
    : content.messages.map(({ role, content: text }) => ({ role, text }));
}
