import type { HttpBindings } from '@hono/node-server';
import type { Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { traceOf, UnavailableError, UsageError } from '../../core/errors.ts';
import { REJECTIONS, type Rejection } from '../../core/span.ts';
import { count } from '../../core/words.ts';
import { Delivery, OversizeError } from '../../monitor/ingest/delivery.ts';
import type { Intake } from '../../monitor/ingest/intake.ts';
import type { Access } from '../access.ts';
import { BodyReader } from './body-reader.ts';
import { ENDPOINTS, type Endpoint, LANGSMITH_INFO } from './endpoints.ts';

/** The addresses to which OpenTelemetry's exporters and LangSmith's SDKs send. */
export function addIngestion(
  app: Hono,
  intake: Intake,
  access: Access,
  onFault: (trace: string) => void,
): void {
  const bodies = new BodyReader();
  const senders = access.allow(['ingest']);
  /** Senders retry after a 503, and drop their spans after most other answers. */
  function unavailable(error: unknown): never {
    const isExplained = error instanceof UnavailableError || error instanceof UsageError;
    onFault(isExplained ? error.message : traceOf(error));
    throw new HTTPException(503, {
      message: isExplained ? error.message : 'The spans could not be stored.',
    });
  }

  app.get('/info', senders, (context) => context.json(LANGSMITH_INFO));
  for (const endpoint of ENDPOINTS) {
    app.on(endpoint.method, endpoint.paths, senders, (context) => {
      return bodies.with((context.env as HttpBindings).incoming, async (body) => {
        const rejected = await intake.accept(await deliveryOf(endpoint, body, context)).catch(unavailable);
        return endpoint.answer(context, rejected.length, explained(rejected));
      });
    });
  }
}

async function deliveryOf({ read }: Endpoint, body: Buffer, context: Context): Promise<Delivery> {
  const delivery = new Delivery();
  try {
    await read(body, context, delivery);
    return delivery;
  } catch (error) {
    if (error instanceof HTTPException) throw error;
    if (error instanceof OversizeError) throw new HTTPException(413, { message: error.message });
    // A parser's own message may quote the body.
    throw new HTTPException(400, { message: 'The body is not what its address and content type promise.' });
  }
}

function explained(rejected: Rejection[]): string {
  const sentences = [...new Set(rejected)].map(
    (reason) =>
      `${count(rejected.filter((other) => other === reason).length, 'span')} rejected: ${REJECTIONS[reason]}.`,
  );
  return sentences.join(' ');
}
