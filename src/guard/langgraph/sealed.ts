import type { RunnableConfig } from '@langchain/core/runnables';
import { AsyncLocalStorageProviderSingleton } from '@langchain/core/singletons';

/** Handlers that record for the team. Any other might be streaming to the patient. */
const OBSERVERS = ['langchain_tracer', 'countersign'];
const KEPT = ['tags', 'metadata', 'context', 'store', 'signal', 'recursionLimit', 'maxConcurrency'];
/** These tie a model or subgraph to the outer graph's streams and checkpoints. */
const TIES = /^(__pregel_|checkpoint_|thread_id$|writer$)/;

/**
 * Runs `work` cut off from the graph around it: what its models, tools and subgraphs write reaches no stream
 * and no checkpoint, whether or not they are handed the configuration that it gets.
 */
export function sealed<Config extends RunnableConfig, Value>(
  config: Config,
  work: (config: Config) => Value,
): Value {
  const inner = {
    ...pick(config, (key) => KEPT.includes(key)),
    configurable: pick(config.configurable ?? {}, (key) => !TIES.test(key)),
    callbacks: observersAmong(config.callbacks),
  } as Config;
  return AsyncLocalStorageProviderSingleton.runWithConfig(inner, () => work(inner));
}

function pick(entries: object, keep: (key: string) => boolean) {
  return Object.fromEntries(Object.entries(entries).filter(([key]) => keep(key)));
}

function observersAmong(callbacks: RunnableConfig['callbacks'] = []): RunnableConfig['callbacks'] {
  const observes = (handler: object) => 'name' in handler && OBSERVERS.includes(String(handler.name));
  if (Array.isArray(callbacks)) return callbacks.filter(observes);
  const manager = callbacks.copy();
  for (const handler of manager.handlers) if (!observes(handler)) manager.removeHandler(handler);
  return manager;
}
