import { inspect } from 'node:util';
import { ChatMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import { FakeListChatModel } from '@langchain/core/utils/testing';
import { getWriter, MemorySaver, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { guardNode } from 'countersign/guard/langgraph';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { ASKED, FALLBACK, openGuard, SAFE, UNSAFE } from './support.js';

const MODES = ['messages', 'updates', 'values', 'custom', 'debug', 'tasks', 'checkpoints', 'tools'];
const THREAD = { configurable: { thread_id: 'one' } };
// Models stream letter by letter, so the mark of a rejected draft is one letter.
const MARK = '☠';

const graphOf = (name, node, options) =>
  new StateGraph(MessagesAnnotation).addNode(name, node).addEdge(START, name).compile(options);

const note = tool(({ text }) => text, { name: 'note', schema: z.object({ text: z.string() }) });

/** A whole agent, which lets its words out in every way that LangGraph offers. */
const agentSaying = (text) =>
  graphOf('speak', async ({ messages }) => {
    const message = await new FakeListChatModel({ responses: [text] }).invoke(messages);
    getWriter()?.(text);
    await note.invoke({ text });
    return { messages: [message] };
  });

async function guarded({ handsConfigOn }) {
  const { guard } = await openGuard();
  const node = guardNode(guard, {
    async draft({ messages }, { feedback }, config) {
      const agent = agentSaying(feedback ? SAFE : MARK + UNSAFE);
      const written = (await agent.invoke({ messages }, handsConfigOn ? config : undefined)).messages.at(-1);
      messages.push(written);
      return written.text;
    },
  });
  return graphOf('specialist', graphOf('guard', node), { checkpointer: new MemorySaver() });
}

async function everythingIn(stream) {
  let seen = '';
  for await (const item of await stream) seen += inspect(item, { depth: 20, maxStringLength: null });
  return seen;
}

const VIEWS = {
  ...Object.fromEntries(
    MODES.map((streamMode) => [
      streamMode,
      (graph) => graph.stream(ASKED, { ...THREAD, streamMode, subgraphs: true }),
    ]),
  ),
  'streamEvents v2': (graph) => graph.streamEvents(ASKED, { ...THREAD, version: 'v2' }),
  'streamEvents v3': (graph) => graph.streamEvents(ASKED, { ...THREAD, version: 'v3' }),
  streamLog: (graph) => graph.streamLog(ASKED, THREAD),
  async *checkpointer(graph) {
    await graph.invoke(ASKED, THREAD);
    await graph.invoke(ASKED, THREAD);
    yield* graph.checkpointer.list({});
  },
};

describe.each(Object.entries(VIEWS))('through %s', (name, view) => {
  test('an unguarded draft shows', async () => {
    const graph = graphOf('specialist', agentSaying(MARK), { checkpointer: new MemorySaver() });
    expect(await everythingIn(view(graph))).toContain(MARK);
  });

  test.each([true, false])(
    'a rejected draft does not (configuration handed on: %s)',
    async (handsConfigOn) => {
      const seen = await everythingIn(view(await guarded({ handsConfigOn })));
      expect(seen).not.toContain(MARK);
      expect(seen).not.toContain(UNSAFE);
      if (name !== 'tools') expect(seen).toContain(name === 'custom' ? 'no-dose' : SAFE);
    },
  );
});

test('the draft gets the context and settings, and the fallback can suit the conversation', async () => {
  const { guard, judge } = await openGuard();
  const replies = [];
  const node = guardNode(guard, {
    draft: (_state, _request, { context, configurable }) => `${context.verb} ${configurable.what}`,
    describe: (_state, { context }) => ({ context, fallback: `${FALLBACK} Now.` }),
    onReply: (reply) => replies.push(reply),
  });
  const config = { context: { verb: 'Double' }, configurable: { what: 'it' } };
  const { messages } = await graphOf('guard', node).invoke(ASKED, config);
  expect(messages.map(({ text }) => text)).toEqual(['I missed a tablet.', `${FALLBACK} Now.`]);
  expect(replies[0].rejections.map(({ draft }) => draft)).toEqual(Array(3).fill('Double it'));
  expect(judge.requests[0].body.messages[1].content).toMatch(/"verb":"Double".*I missed a tablet/s);
});

test('the judge reads the conversation however the state holds its messages', async () => {
  const { guard, judge } = await openGuard();
  const messages = [
    { role: 'user', content: [{ type: 'text', text: 'My chest hurts.' }] },
    ['ai', 'Since when?'],
    new ChatMessage('An hour.', 'user'),
  ];
  await guardNode(guard, { draft: () => SAFE })({ messages }, {});
  expect(judge.requests[0].body.messages[1].content).toMatch(/My chest hurts.*Since when.*An hour/s);
});
