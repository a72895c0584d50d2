/** A shell set up for LangSmith would send every case to a remote that the configuration never named. */
export const NO_TRACING = {
  LANGSMITH_TRACING: 'false',
  LANGSMITH_TRACING_V2: 'false',
  LANGCHAIN_TRACING: '',
  LANGCHAIN_TRACING_V2: 'false',
};
