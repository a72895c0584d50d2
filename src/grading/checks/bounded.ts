import { type Context, createContext, Script } from 'node:vm';
import { DeadlineError } from '../../core/errors.ts';

let sandbox: { script: Script; context: Context } | undefined;

/** Runs synchronous work under a deadline. Only `vm` can interrupt a loop or a pattern, at the cost of a thread. */
export function bounded<Value>(seconds: number, work: () => Value, late?: string): Value {
  sandbox ??= { script: new Script('work()'), context: createContext() };
  const { script, context } = sandbox;
  context.work = work;
  try {
    return script.runInContext(context, { timeout: Math.ceil(seconds * 1000), displayErrors: false });
  } catch (error) {
    // This error is made in the other context, so it is no instance of our `Error`.
    if ((error as NodeJS.ErrnoException | null)?.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw late ? new Error(late) : new DeadlineError(seconds);
  } finally {
    context.work = undefined;
  }
}
