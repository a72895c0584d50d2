import type { Pool } from 'pg';
import { messageOf, UsageError } from '../core/errors.ts';
import { DATABASE_VARIABLE } from '../project/database-url.ts';
import { hasCode } from '../project/has-code.ts';

const CONNECT_TIMEOUT_MS = 10_000;

/** Names a database in a message: its URL without user, password or parameters. */
export function placeOfDatabase(url: string): string {
  const parsed = URL.parse(url);
  // An unencoded / # or ? in a password moves the rest of it into the parts that are shown.
  const isSplitWrongly =
    `${parsed?.pathname}${parsed?.hash}`.includes('@') || (!parsed?.pathname && url.includes('?'));
  if (!parsed || !/^postgres(ql)?:\/\//.test(url) || isSplitWrongly) {
    throw new UsageError('This is not a PostgreSQL URL.', {
      place: DATABASE_VARIABLE,
      remedy:
        'Write it as postgres://USER:PASSWORD@HOST:5432/DATABASE, with any of / ? # @ % in the password percent-encoded.',
    });
  }
  return `postgres://${parsed.host}${parsed.pathname}`;
}

/** Connected once, so that a wrong URL or a dead server is reported before any work starts. */
export async function openPool(url: string): Promise<Pool> {
  const place = placeOfDatabase(url);
  const { default: pg } = await import('pg').catch((error) => {
    if (!hasCode(error, 'ERR_MODULE_NOT_FOUND')) throw error;
    throw new UsageError('PostgreSQL needs the package pg, which is not installed.', {
      place: DATABASE_VARIABLE,
      remedy: 'Add pg beside Countersign, with your package manager.',
    });
  });
  const pool = new pg.Pool({
    connectionString: url,
    fallback_application_name: 'countersign',
    keepAlive: true,
    keepAliveInitialDelayMillis: 30_000,
    // On the pool, this limit would also cut short a wait for a busy connection.
    Client: class extends pg.Client {
      constructor(settings?: object) {
        super({ ...settings, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
        // A dropped connection fails its query and is replaced. Unheard, its event would end the process.
        this.on('error', () => {});
      }
    },
  });
  pool.on('error', () => {});

  try {
    const [{ server_encoding: encoding }] = (await pool.query('show server_encoding')).rows;
    if (encoding === 'UTF8') return pool;
    throw new UsageError(`The database is in ${encoding}, which cannot hold every text.`, {
      place,
      remedy: 'Create one with `createdb --encoding UTF8 --template template0`.',
    });
  } catch (error) {
    await pool.end();
    if (error instanceof UsageError) throw error;
    // Where a name has several addresses, Node reports each failure and gives the whole no message.
    const reason = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    throw new UsageError(`The database cannot be opened: ${reason}.`, { place, remedy: remedyFor(error) });
  }
}

function remedyFor(error: unknown): string {
  if (hasCode(error, '3D000')) return `Create it, or correct its name in ${DATABASE_VARIABLE}.`;
  if (hasCode(error, '28P01') || hasCode(error, '28000') || /SASL/.test(messageOf(error)))
    return `Check the user, password and sslmode in ${DATABASE_VARIABLE}.`;
  return `Check that PostgreSQL is running, and the host, port and sslmode in ${DATABASE_VARIABLE}.`;
}
