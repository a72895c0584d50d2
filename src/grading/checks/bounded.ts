import { type Context, createContext, Script } from 'node:vm';

const LIMIT_MS = 1000;

let sandbox: { script: Script; context: Context } | undefined;

/** Runs synchronous work under a deadline. Only `vm` can interrupt a regular expression, at the cost of a thread. */
export function bounded<Value>(what: string, work: () => Value): Value {
  sandbox ??= { script: new Script('work()'), context: createContext() };
  sandbox.context.work = work;
  try {
    return sandbox.script.runInContext(sandbox.context, { timeout: LIMIT_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Error(`${what} was stopped after ${LIMIT_MS} ms. Avoid nested repetition such as (a+)+.`);
  } finally {
    sandbox.context.work = undefined;
  }
}
