import { type BaseMessage, SystemMessage } from '@langchain/core/messages';
import type { StructuredToolInterface } from '@langchain/core/tools';
import { sealed } from 'countersign/guard/langgraph';
import { chatModel } from './chat-model.ts';
import { promptOf } from './prompts.ts';
import { type CoachConfig, recent } from './state.ts';

export type Finding = { kind: 'tool'; name: string; result: string };

/** Runs the tools that the model picks, and always the first: a model that cannot call tools still gets facts. */
export async function lookUp(
  specialist: string,
  tools: StructuredToolInterface[],
  messages: BaseMessage[],
  config: CoachConfig,
): Promise<Finding[]> {
  if (tools.length === 0) return [];
  const question = [new SystemMessage(promptOf('lookup', config.configurable?.prompts)), ...recent(messages)];
  const calls = await sealed(config, (inner) =>
    chatModel(specialist, inner).bindTools(tools).invoke(question, inner),
  ).then(
    ({ tool_calls: picked = [] }) => picked,
    () => [],
  );
  const findings: Finding[] = [];
  for (const tool of tools) {
    const call = calls.find(({ name }) => name === tool.name);
    if (!call && tool !== tools[0]) continue;
    const result = await tool.invoke(call?.args ?? {}, config).catch(() => tool.invoke({}, config));
    findings.push({ kind: 'tool', name: tool.name, result: String(result) });
  }
  return findings;
}
