// A supervisor with two specialist subgraphs. What the patient says picks the behaviour under test.
import { dispatchCustomEvent } from '@langchain/core/callbacks/dispatch';
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import {
  Annotation,
  Command,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  StateGraph,
} from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';

const State = Annotation.Root({ ...MessagesAnnotation.spec, patient: Annotation(), note: Annotation() });
const say = (content) => ({ messages: [new AIMessage(content)] });
const latest = ({ messages }) => messages.findLast(({ type }) => type === 'human')?.text ?? '';

class ScriptedModel extends BaseChatModel {
  _llmType() {
    return 'scripted';
  }
  getLsParams = () => ({ ls_provider: 'openai', ls_model_name: 'gpt-4o-mini' });
  async _generate(messages) {
    const last = messages.at(-1);
    const message = new AIMessage({
      ...(last.type === 'tool'
        ? {
            content: [
              { type: 'reasoning', reasoning: 'Hmm.' },
              { type: 'text', text: `Salt: ${last.text}` },
            ],
          }
        : {
            content: 'Let me look.',
            tool_calls: [{ id: 'call', name: 'sodium', args: { food: last.text } }],
          }),
      usage_metadata: { input_tokens: 1000, output_tokens: 100, input_token_details: { cache_read: 200 } },
    });
    return { generations: [{ text: '', message }] };
  }
}

const sodium = tool(() => ({ mg: 900 }), {
  name: 'sodium',
  description: 'Sodium in a food.',
  schema: { type: 'object', properties: { food: { type: 'string' } } },
});

const nutrition = new StateGraph(State)
  .addNode('model', async ({ messages }) => ({ messages: [await new ScriptedModel({}).invoke(messages)] }))
  .addNode('tools', new ToolNode([sodium]))
  .addEdge('__start__', 'model')
  .addConditionalEdges('model', toolsCondition)
  .addEdge('tools', 'model')
  .compile();

const failedOnce = new Set();
function failOnce(text) {
  if (!text.includes('busy once') || failedOnce.has(text)) return;
  failedOnce.add(text);
  throw Object.assign(new Error('Slow down.'), { status: 429 });
}

async function behave(state, config) {
  const text = latest(state);
  failOnce(text);
  if (text === 'silent') return {};
  if (text === 'throw') throw new Error('No such reading.');
  if (text === 'down') throw new Error('Wrapped.', { cause: { status: 503 } });
  if (text === 'exit') process.exit(3);
  if (text === 'hang') return new Promise(() => {});
  if (text === 'hand over')
    return new Command({ graph: Command.PARENT, goto: 'nutrition', update: say('Over.') });
  if (text === 'note') return { note: 'Noted.' };
  if (text === 'ask') {
    const days = interrupt('How many days?');
    failOnce(days);
    return say(`${days} at ${interrupt('What pace?')}`);
  }
  if (text === 'report') {
    config.writer({ countersign: { kind: 'tool', name: 'streamed' } });
    config.writer({ progress: 0.5 });
    await dispatchCustomEvent('any', { countersign: { kind: 'tool', name: 'dispatched' } }, config);
  }
  if (text === 'by hand') {
    const call = new AIMessage({ content: '', tool_calls: [{ id: 'own', name: 'book', args: { day: 1 } }] });
    return {
      messages: [call, { role: 'tool', tool_call_id: 'own', content: 'ok' }, new AIMessage('Booked.')],
    };
  }
  if (text.startsWith('show')) {
    const { prompts, options, patient, thread_id: thread } = config.configurable;
    const seen = { context: config.context, state: state.patient, configurable: patient, prompts, options };
    return say(JSON.stringify({ ...seen, thread, content: state.messages.at(-1).content }));
  }
  return say(`[${state.messages.map((message) => message.text).join('|')}]`);
}

export const specialist = (node) =>
  new StateGraph(State).addNode('reply', node).addEdge('__start__', 'reply').compile();

export function clinic(more = {}) {
  const specialists = { nutrition, activity: specialist(behave), ...more };
  const route = (state) => new Command({ goto: latest(state).includes('soup') ? 'nutrition' : 'activity' });
  const builder = new StateGraph(State)
    .addNode('supervisor', route, { ends: Object.keys(specialists) })
    .addNode('review', (state) => (latest(state) === 'review' ? say('Reviewed.') : {}))
    .addEdge('__start__', 'supervisor');
  for (const [name, graph] of Object.entries(specialists))
    builder.addNode(name, graph).addEdge(name, 'review');
  return builder;
}

export const forgetful = clinic().compile();
export const graph = async () => clinic().compile({ checkpointer: new MemorySaver() });
