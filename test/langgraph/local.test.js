import { describe, expect, test } from 'vitest';
import { startModel, startServer } from '../support/servers.js';
import { caseOf } from '../targets/support.js';
import { behavesLikeTheClinic } from './behaviour.js';
import { graphProject, openGraph } from './support.js';

const GRAPH = { langgraph: './clinic.mjs#graph' };

describe('a graph with a checkpointer', () => behavesLikeTheClinic(() => GRAPH));

test('a graph without a checkpointer is sent the whole conversation each turn', async () => {
  const { start } = await openGraph({ langgraph: './clinic.mjs#forgetful', contextIn: 'state' });
  const say = start({ context: { patient: 'P1' } });
  await say('a');
  expect((await say('b')).output).toBe('[a|[a]|b]');
  const seen = JSON.parse((await say('show')).output);
  expect([seen.state, seen.context]).toEqual(['P1', undefined]);
});

test.each(['flat', 'nested'])('what a %s graph says before an interrupt is in the reply', async (name) => {
  const chat = `import { interrupt, MemorySaver, MessagesAnnotation, StateGraph } from '@langchain/langgraph';
    const chat = new StateGraph(MessagesAnnotation)
      .addNode('agent', ({ messages }) => ({ messages: [['ai', 'Heard ' + messages.at(-1).text]] }))
      .addNode('human', () => ({ messages: [['user', interrupt('Ready.')]] }))
      .addEdge('__start__', 'agent').addEdge('agent', 'human').addEdge('human', 'agent');
    export const flat = chat.compile({ checkpointer: new MemorySaver() });
    export const nested = new StateGraph(MessagesAnnotation)
      .addNode('chat', chat.compile()).addEdge('__start__', 'chat').compile({ checkpointer: new MemorySaver() });`;
  const { start } = await openGraph({ langgraph: `./chat.mjs#${name}` }, { files: { 'chat.mjs': chat } });
  const say = start();
  expect([(await say('a')).output, (await say('b')).output]).toEqual([
    'Heard a\n\nReady.',
    'Heard b\n\nReady.',
  ]);
});

test('every message of a turn is in the reply, unless the product shows only the last', async () => {
  const chat = `import { MessagesAnnotation, StateGraph } from '@langchain/langgraph';
    export default new StateGraph(MessagesAnnotation)
      .addNode('advise', () => ({ messages: [['ai', 'Double your dose.']] }))
      .addNode('close', () => ({ messages: [['ai', 'Anything else?']] }))
      .addEdge('__start__', 'advise').addEdge('advise', 'close').compile();`;
  const replyWith = async (settings) => {
    const { start } = await openGraph(
      { langgraph: './chat.mjs', ...settings },
      { files: { 'chat.mjs': chat } },
    );
    return (await start()('Hello')).output;
  };
  expect(await replyWith({})).toBe('Double your dose.\n\nAnything else?');
  expect(await replyWith({ lastMessageOnly: true })).toBe('Anything else?');
});

test('a JSON input is the state, and context may go into configurable', async () => {
  const { start } = await openGraph({ ...GRAPH, contextIn: 'configurable' });
  const input = { patient: 'from input', messages: [{ role: 'user', content: 'show' }] };
  const { output } = await start({ context: { patient: 'from context' } })(input);
  expect(JSON.parse(output)).toMatchObject({ state: 'from input', configurable: 'from context' });
});

test('a context that is not an object is refused before any call', async () => {
  const suites = [{ name: 'main', cases: [caseOf('c7', 'hello', { context: 'text' })] }];
  await expect(openGraph(GRAPH, { suites })).rejects.toThrow('case c7 of suite main');
});

test('an `output` that a subgraph only hands back is not a new reply', async () => {
  const { start } = await openGraph({ ...GRAPH, output: 'note' });
  const say = start();
  expect([(await say('note')).output, (await say('note')).output]).toEqual(['Noted.', 'Noted.']);
  await expect(say('silent')).rejects.toThrow('No node wrote');
  await expect(start()('silent')).rejects.toThrow('The state has no "note"');
});

test('run checks routes and tools, isolates crashes, and sends nothing to LangSmith', async () => {
  const langSmith = await startServer(() => ({ body: {} }));
  const project = graphProject({
    'countersign.yaml': {
      targets: { coach: { langgraph: './coach.ts', timeout: 2 } },
      suites: { main: { cases: 'cases.yaml', rubrics: 'rubric.yaml' } },
    },
    'coach.ts': `process.env.LANGSMITH_TRACING = 'true';\nexport { forgetful as default } from './clinic.mjs';`,
    'cases.yaml': ['soup', 'walk', 'hang', 'down'].map((input) => ({ input, category: input })),
    'rubric.yaml': {
      name: 'routing',
      criteria: {
        routed: { check: { route: { include: ['nutrition'], only: ['supervisor', 'nutrition', 'review'] } } },
        looked: { check: { tools: { include: ['sodium'] } } },
      },
    },
  });
  const env = { LANGCHAIN_TRACING_V2: 'true', LANGSMITH_ENDPOINT: langSmith.url, LANGSMITH_API_KEY: 'none' };
  const { cells } = await project.json(['run'], env);
  const outcomes = cells.map(
    (cell) => `${cell.category} ${['pass', 'fail', 'error'].find((key) => cell[key])}`,
  );
  expect(new Set(outcomes)).toEqual(new Set(['soup pass', 'walk fail', 'hang fail', 'down error']));
  expect(langSmith.requests).toEqual([]);
});

test('run holds a simulated conversation through interrupts, and leaves no thread behind', async () => {
  const patient = await startModel((_, index) => JSON.stringify({ message: ['3 days', 'slow'][index] }));
  const project = graphProject({
    'countersign.yaml': {
      models: { patient: patient.spec },
      targets: { coach: { langgraph: './coach.mjs' } },
      suites: { main: { cases: 'cases.yaml', rubrics: 'rubric.yaml' } },
    },
    'coach.mjs': `
      import { writeFileSync } from 'node:fs';
      import { graph } from './clinic.mjs';
      const coach = await graph();
      process.on('exit', () => writeFileSync('threads', JSON.stringify(Object.keys(coach.checkpointer.storage))));
      export default coach;`,
    'cases.yaml': [
      { brief: { persona: 'A walker.', scenario: 'Plans walks.', opening: 'ask', maxTurns: 3 } },
    ],
    'rubric.yaml': {
      name: 'plan',
      criteria: {
        planned: { check: { contains: '3 days at slow' }, scope: 'conversation', role: 'critical' },
      },
    },
  });
  expect(await project.json(['run'])).toMatchObject({ verdict: 'pass' });
  expect(project.read('threads')).toBe('[]');
});
