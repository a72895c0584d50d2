import { Link } from '@tanstack/react-router';
import { openingMessages } from '../../../src/core/case.ts';
import type { Column } from '../../../src/core/comparison.ts';
import type { CaseDetail, CaseSample } from '../../../src/server/api/types.ts';
import { CaseFacts } from '../case/case-facts.tsx';
import { Conversation, MissingReply } from '../case/conversation.tsx';
import { MessageCard } from '../case/message-card.tsx';
import { VerdictList } from '../case/verdict-list.tsx';
import { snapshot } from '../data/source.ts';
import { Panel } from '../ui/panel.tsx';
import { ReplyDiff } from './reply-diff.tsx';

interface ShownSide {
  column: Column;
  detail: CaseDetail;
  sample: CaseSample | undefined;
}

export function Replies({ sides }: { sides: ShownSide[] }) {
  const testCase = sides[0]?.detail.case;
  if (!testCase) return null;
  // Simulated conversations part ways, so each is shown whole.
  const simulated = testCase.input.kind === 'brief';
  const replies = sides.map(({ sample }) => lastReply(sample));
  const texts = replies.map((reply) => reply?.message.content ?? null);
  return (
    <>
      {!simulated && (
        <section className="stack">
          <h2 className="unseen">Input</h2>
          {openingMessages(testCase.input).map((message, index) => (
            <MessageCard key={index} message={message} />
          ))}
        </section>
      )}
      <div className="side-by-side">
        {sides.map(({ column: { reference, label, run, side }, detail, sample }, index) => {
          const reply = replies[index];
          const allSamples = !snapshot && (
            <Link
              className="link small"
              to="/runs/$run/case"
              params={{ run }}
              search={{ suite: detail.suite, id: testCase.id, side, sample: sample?.sample }}
            >
              Open in its run
            </Link>
          );
          return (
            <Panel key={reference} title={label} actions={allSamples}>
              <div className="inset stack">
                {simulated ? (
                  <Conversation testCase={testCase} sample={sample} />
                ) : (
                  <>
                    {reply && (
                      <MessageCard {...reply}>
                        <ReplyDiff replies={texts} column={index} />
                      </MessageCard>
                    )}
                    <MissingReply answer={sample?.answer} />
                  </>
                )}
              </div>
              {sample && (
                <VerdictList
                  detail={detail}
                  sample={sample}
                  beside={sides.flatMap((each) => each.sample ?? [])}
                />
              )}
            </Panel>
          );
        })}
      </div>
      <CaseFacts testCase={testCase} />
    </>
  );
}

function lastReply(sample: CaseSample | undefined) {
  if (sample?.answer.status !== 'answered') return undefined;
  const { messages, turns } = sample.answer.transcript;
  const turn = turns.at(-1);
  const message = turn && messages[turn.message];
  return message && { message, turn };
}
