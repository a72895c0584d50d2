const SUITE_FORMATS = ['promptfoo', 'agenteval', 'langsmith', 'healthbench', 'table'] as const;
export const FORMATS = [...SUITE_FORMATS, 'conversations', 'bundle'] as const;

export type SuiteFormat = (typeof SUITE_FORMATS)[number];
export type Format = (typeof FORMATS)[number];
