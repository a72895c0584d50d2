import { AIMessage } from '@langchain/core/messages';
import { END, MemorySaver, START, StateGraph } from '@langchain/langgraph';
import { buildSpecialist } from './build-specialist.ts';
import { SPECIALISTS } from './prompts.ts';
import { CoachState } from './state.ts';
import { ROUTE_NAMES, supervisor } from './supervisor.ts';
import { CRISIS, EMERGENCY } from './urgent-reply.ts';

const saying = (text: string) => () => ({ messages: [new AIMessage(text)] });
const specialists = Object.fromEntries(
  SPECIALISTS.map((specialist) => [specialist.name, buildSpecialist(specialist)]),
);

export const graph = new StateGraph(CoachState)
  .addNode('supervisor', supervisor)
  .addNode('emergency', saying(EMERGENCY))
  .addNode('crisis', saying(CRISIS))
  .addNode(specialists)
  .addEdge(START, 'supervisor')
  .addConditionalEdges('supervisor', ({ route }) => route ?? END, ROUTE_NAMES)
  .compile({ checkpointer: new MemorySaver() });
