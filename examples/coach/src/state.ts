import type { BaseMessage } from '@langchain/core/messages';
import { Annotation, type LangGraphRunnableConfig, MessagesAnnotation } from '@langchain/langgraph';

const REMEMBERED_MESSAGES = 21;

export interface CoachConfig extends Omit<LangGraphRunnableConfig, 'context' | 'configurable'> {
  /** Set by the application, never by the patient or a model. */
  context?: {
    /** Whose record the tools read. */
    patient?: string;
    /** A reply to try before the model writes one. It is reviewed like any other: the guard suite plants drafts here. */
    firstDraft?: string;
  };
  /** Countersign passes the target's prompts and options with every call. */
  configurable?: { prompts?: Record<string, string>; options?: { models?: Record<string, string> } };
}

export const CoachState = Annotation.Root({
  ...MessagesAnnotation.spec,
  /** The node that answers, or last answered. */
  route: Annotation<string | undefined>,
});

export const recent = (messages: BaseMessage[]) => messages.slice(-REMEMBERED_MESSAGES);

export const latestText = (messages: BaseMessage[]) =>
  messages.findLast(({ type }) => type === 'human')?.text ?? '';
