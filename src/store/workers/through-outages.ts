import { sleep } from '../../core/abort.ts';

const RETRY_MS = 250;

// SQLSTATE classes 08 (connection) and 57P (shutting down or starting), too many connections, a deadlock's loser
// and a transaction that was idle for too long.
const SERVER_CODES = /^(?:08...|57P0[123]|53300|40P01|25P03)$/;
const NETWORK_CODES =
  /^(?:E(?:CONN(?:REFUSED|RESET|ABORTED)|PIPE|TIMEDOUT|(?:HOST|NET)UNREACH|NOTFOUND|AI_AGAIN))$/;
// The driver gives these no code.
const DRIVER_MESSAGES =
  /^(?:Connection terminated|Client has encountered a connection error|timeout (?:expired|exceeded when trying to connect))/;

/** Whether a query failed for a reason that waiting can mend. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  // A stopped server removes its Unix socket.
  if (code === 'ENOENT') return syscall === 'connect';
  // A database that is closed for maintenance. As a mere error, this code means other things.
  if (code === '55000') return 'severity' in error && error.severity === 'FATAL';
  return SERVER_CODES.test(code) || NETWORK_CODES.test(code) || DRIVER_MESSAGES.test(error.message);
}

/**
 * Repeats `query` until the database is back, or the signal aborts. It must be harmless to repeat, since a commit
 * may have gone through whose answer was lost.
 */
export async function throughOutages<Value>(
  query: () => Promise<Value>,
  signal: AbortSignal,
  onOutage?: () => void,
): Promise<Value> {
  for (;;) {
    try {
      return await query();
    } catch (error) {
      if (!isOutage(error)) throw error;
      onOutage?.();
      await sleep(RETRY_MS, signal);
    }
  }
}
