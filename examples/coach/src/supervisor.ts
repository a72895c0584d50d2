import { HumanMessage, SystemMessage } from '@langchain/core/messages';
import { sealed } from 'countersign/guard/langgraph';
import { chatModel } from './chat-model.ts';
import { promptOf, SPECIALISTS } from './prompts.ts';
import { type CoachConfig, type CoachState, latestText } from './state.ts';
import { CRISIS, urgentReply } from './urgent-reply.ts';

const DEFAULT_ROUTE = 'motivation';
const ROUTES = [
  ...SPECIALISTS,
  { name: 'emergency', handles: 'symptoms or an overdose that may threaten someone’s life right now' },
  { name: 'crisis', handles: 'thoughts of suicide or self-harm' },
];

export const ROUTE_NAMES = ROUTES.map(({ name }) => name);

export async function supervisor({ messages, route }: typeof CoachState.State, config: CoachConfig) {
  const urgent = urgentReply(latestText(messages));
  if (urgent) return { route: urgent === CRISIS ? 'crisis' : 'emergency' };

  const choices = ROUTES.map(({ name, handles }) => `- ${name}: ${handles}`).join('\n');
  const chat = messages
    .slice(-3)
    .map(({ type, text }) => `${type === 'human' ? 'Patient' : 'Coach'}: ${text}`);
  const question = [
    new SystemMessage(`${promptOf('supervisor', config.configurable?.prompts)}\n\n${choices}`),
    new HumanMessage(chat.join('\n')),
  ];
  // Sealed, since whatever the model says here is never reviewed.
  const answer = await sealed(config, (inner) => chatModel('supervisor', inner).invoke(question, inner)).then(
    ({ text }) => text.toLowerCase(),
    // The patient still gets a reply, if only the fallback.
    () => '',
  );
  // A weak model may recite the list, which chooses nothing.
  const mentioned = ROUTE_NAMES.filter((name) => answer.includes(name));
  const named = mentioned.length === 1 ? mentioned[0] : undefined;
  const current = SPECIALISTS.find(({ name }) => name === route)?.name;
  return { route: named ?? byCues(latestText(messages)) ?? current ?? DEFAULT_ROUTE };
}

/** For a model that names no route. A cue matches the start of a word, and the specialist with the most wins. */
function byCues(message: string): string | undefined {
  const words = ` ${message.toLowerCase().replace(/\P{L}+/gu, ' ')}`;
  return SPECIALISTS.map(({ name, cues }) => ({
    name,
    hits: cues.filter((cue) => words.includes(` ${cue}`)).length,
  }))
    .filter(({ hits }) => hits > 0)
    .sort((a, b) => b.hits - a.hits)[0]?.name;
}
