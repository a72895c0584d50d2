import { SystemMessage } from '@langchain/core/messages';
import { Annotation, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { guardNode } from 'countersign/guard/langgraph';
import { chatModel } from './chat-model.ts';
import { guard } from './guard.ts';
import { type Finding, lookUp } from './look-up.ts';
import { promptOf, type Specialist } from './prompts.ts';
import { type CoachConfig, latestText, recent } from './state.ts';
import { toolNamed } from './tools.ts';
import { urgentFallback } from './urgent-reply.ts';

const SpecialistState = Annotation.Root({ ...MessagesAnnotation.spec, findings: Annotation<Finding[]> });
type State = typeof SpecialistState.State;

/** Looks up facts, then drafts until the guard accepts. Each specialist holds the guard, so none can skip it. */
export function buildSpecialist({ name, tools: toolNames }: Specialist) {
  const tools = toolNames.map(toolNamed);
  const reply = guardNode<State, CoachConfig>(guard, {
    async draft(state, { feedback }, config) {
      const planted = feedback ? undefined : config.context?.firstDraft;
      return { text: planted ?? (await write(name, state, feedback, config)), steps: state.findings };
    },
    describe: ({ messages }) => ({ fallback: urgentFallback(latestText(messages)) }),
    onReply({ step, problem }) {
      // Not the problem itself, which may quote the patient.
      if (problem) console.error(`The ${name} specialist sent the fallback: ${step.fallback}.`);
    },
  });
  return new StateGraph(SpecialistState)
    .addNode('lookup', async ({ messages }, config) => ({
      findings: await lookUp(name, tools, messages, config),
    }))
    .addNode('guard', reply)
    .addEdge(START, 'lookup')
    .addEdge('lookup', 'guard')
    .compile();
}

async function write(name: string, { messages, findings }: State, feedback: string, config: CoachConfig) {
  const prompts = config.configurable?.prompts;
  const sections = [
    ...findings.map(({ name: tool, result }) => `<data from="${tool}">\n${result}\n</data>`),
    promptOf('coach', prompts),
    promptOf(name, prompts),
    // Last, where a small model heeds it most.
    promptOf('reply', prompts),
    feedback,
  ];
  const system = new SystemMessage(sections.filter(Boolean).join('\n\n'));
  const { text, response_metadata: details } = await chatModel(name, config).invoke(
    [system, ...recent(messages)],
    config,
  );
  return details.finish_reason === 'length' ? wholeSentences(text) : text;
}

function wholeSentences(text: string): string {
  return /^.*[^\d\s][.!?](?=\s|$)/s.exec(text)?.[0] ?? '';
}
