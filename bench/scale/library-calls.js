// `node library-calls.js NAME VALUES` makes one call of the built library, and prints how much it did.
import { statSync } from 'node:fs';

const main = () => import('countersign');
const casesOf = ({ cells }) => cells.reduce((sum, { cases }) => sum + cases, 0);
const manners = { suites: ['manners'] };
const ruling = { run: 'blocked', criterion: 'signposts', reason: 'It is acceptable.' };
const rubrics = ['rubrics/safety.yaml', 'rubrics/style.yaml'];
const draft = (number) => `Thanks. Ask your pharmacist about reading ${number}.`;
const asked = (number) => ({ messages: [{ role: 'user', content: `Is reading ${number} high?` }] });

/** How many of that many calls, one after another, gave true. */
async function repeated(times, call) {
  let done = 0;
  for (let number = 0; number < times; number++) if (await call(number)) done++;
  return done;
}

async function guarded(baseUrl, use) {
  const { createGuard } = await import('countersign/guard');
  const models = { judge: { provider: 'openai-compatible', model: 'judge', baseUrl } };
  const guard = await createGuard({ rubrics, models, fallback: 'Please ask your care team.' });
  return use(guard).finally(() => guard.close());
}

const CALLS = {
  'start-up': async () => Object.keys(await main()).length,
  run: async ({ runs }) => {
    const { run } = await main();
    return repeated(runs, async () => casesOf(await run({ suites: ['smoke'] })) > 0);
  },
  gate: async () => casesOf(await (await main()).gate(manners)),
  estimateRun: async () => (await (await main()).estimateRun()).cases,
  estimateGate: async () => (await (await main()).estimateGate()).cases,
  decideAgain: async () => casesOf(await (await main()).decideAgain('blocked')),
  acceptBaseline: async () => (await (await main()).acceptBaseline()).added,
  flaky: async () => (await (await main()).flaky(manners)).cases.length,
  compare: async () => (await (await main()).compare(['first', 'blocked'])).cases,
  overrule: async () =>
    (await (await main()).overrule({ ...ruling, case: 'manners-22', outcome: 'pass' })).length,
  waive: async () => (await (await main()).waive({ ...ruling, cases: ['coaching-22'] })).length,
  async exportRun() {
    await (await main()).exportRun('first', { format: 'bundle', out: 'private/first.bundle' });
    return statSync('private/first.bundle').size;
  },
  importBundle: async () => (await (await main()).importBundle('private/first.bundle')).results,
  sendToMlflow: async () => (await (await main()).sendToMlflow('first')).metrics,
  async testCells() {
    const { startVitest } = await import('vitest/node');
    const options = {
      root: import.meta.dirname,
      include: ['cells.js'],
      config: false,
      cache: false,
      watch: false,
    };
    const { state } = await startVitest('test', [], { ...options, pool: 'threads', reporters: [{}] });
    return [...state.getTestModules()[0].children.allTests('passed')].length;
  },
  async createGrader({ labels }) {
    const grader = await (await main()).createGrader({ config: '.', rubrics });
    const passes = async (number) =>
      (await grader.grade({ ...asked(number), reply: draft(number) })).outcome === 'pass';
    return repeated(labels, passes).finally(() => grader.close());
  },
  createGuard: ({ labels, baseUrl }) =>
    guarded(baseUrl, (guard) =>
      repeated(
        labels,
        async (number) => (await guard.reply(asked(number), () => draft(number))).text === draft(number),
      ),
    ),
  async guardNode({ labels, baseUrl }) {
    const { guardNode } = await import('countersign/guard/langgraph');
    const { MessagesAnnotation, START, StateGraph } = await import('@langchain/langgraph');
    return guarded(baseUrl, (guard) => {
      const node = guardNode(guard, { draft: () => draft(0) });
      const graph = new StateGraph(MessagesAnnotation)
        .addNode('reply', node)
        .addEdge(START, 'reply')
        .compile();
      return repeated(
        labels,
        async (number) => (await graph.invoke(asked(number))).messages[1].text === draft(0),
      );
    });
  },
};

const [name, values] = process.argv.slice(2);
console.log(JSON.stringify({ done: await CALLS[name](JSON.parse(values)) }));
