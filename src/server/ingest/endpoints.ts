import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { Delivery } from '../../monitor/ingest/delivery.ts';
import { decodeJson } from '../../monitor/ingest/read/otlp-json.ts';
import { objectIn, readMultipart } from '../../monitor/ingest/read/read-multipart.ts';
import { readOtlpSpan } from '../../monitor/ingest/read/read-otlp-span.ts';
import { readFeedback, readRun } from '../../monitor/ingest/read/read-run.ts';
import { fieldsOf, itemsOf } from '../../monitor/ingest/read/values.ts';

export interface Endpoint {
  method: 'POST' | 'PATCH';
  paths: string[];
  /** It throws if the body as a whole cannot be read. */
  read(body: Buffer, context: Context, delivery: Delivery): void | Promise<void>;
  answer(context: Context, rejected: number, message: string): Response | Promise<Response>;
}

/** Python's SDK needs every key of `batch_ingest_config`, and sends feedback with its runs from version 0.8.10. */
export const LANGSMITH_INFO = {
  version: '0.10.0',
  instance_flags: { gzip_body_enabled: true },
  batch_ingest_config: {
    use_multipart_endpoint: true,
    size_limit: 100,
    size_limit_bytes: 8 * 2 ** 20,
    scale_up_qsize_trigger: 1000,
    scale_up_nthreads_limit: 4,
    scale_down_nempty_trigger: 4,
  },
};

const PROTOBUF = 'application/x-protobuf';
let protobuf: Promise<typeof import('../../monitor/ingest/read/otlp-protobuf.ts')> | undefined;
/** Once, since each `import` asks the module loader again. */
function loadProtobuf() {
  protobuf ??= import('../../monitor/ingest/read/otlp-protobuf.ts');
  return protobuf;
}
const contentType = ({ req }: Context) => req.header('content-type') ?? '';
const isProtobuf = (context: Context) => /^application\/(x-)?protobuf/i.test(contentType(context));

const otlp: Endpoint = {
  method: 'POST',
  paths: ['/v1/traces', '/otel/v1/traces'],
  async read(body, context, delivery) {
    if (!isProtobuf(context) && !/^application\/json/i.test(contentType(context)))
      throw new HTTPException(415, { message: `Send ${PROTOBUF} or application/json.` });
    const decode = isProtobuf(context) ? (await loadProtobuf()).decodeProtobuf : decodeJson;
    const project = context.req.header('langsmith-project');
    decode(body, (read, resource) => {
      if (project) resource.set('service.name', project);
      delivery.add(() => readOtlpSpan(read(), resource, delivery));
    });
  },
  async answer(context, rejectedSpans, errorMessage) {
    if (!isProtobuf(context))
      return context.json(rejectedSpans > 0 ? { partialSuccess: { rejectedSpans, errorMessage } } : {});
    // An answer without fields has no bytes, and a body would cost a stream.
    if (rejectedSpans === 0) return context.body(null, 200, { 'content-type': PROTOBUF });
    const bytes = (await loadProtobuf()).encodeProtobufAnswer(rejectedSpans, errorMessage);
    return context.body(new Uint8Array(bytes), 200, { 'content-type': PROTOBUF });
  },
};

const batchAnswer: Endpoint['answer'] = (context, rejected, message) =>
  context.json({ rejected, message }, 202);
const singleAnswer: Endpoint['answer'] = (context, rejected, message) =>
  rejected > 0 ? context.json({ error: { message } }, 422) : context.json({});

function readSingleRun(body: Buffer, { req }: Context, delivery: Delivery): void {
  const run = objectIn(body);
  delivery.add(() => readRun({ ...run, id: req.param('id') ?? run.id ?? null }, delivery));
}

export const ENDPOINTS: Endpoint[] = [
  otlp,
  {
    method: 'POST',
    paths: ['/runs/multipart'],
    read: (body, context, delivery) => readMultipart(body, contentType(context), delivery),
    answer: batchAnswer,
  },
  {
    method: 'POST',
    paths: ['/runs/batch'],
    read(body, _, delivery) {
      const { post, patch } = objectIn(body);
      for (const run of [...itemsOf(post), ...itemsOf(patch)])
        delivery.add(() => readRun(fieldsOf(run), delivery));
    },
    answer: batchAnswer,
  },
  { method: 'POST', paths: ['/runs'], read: readSingleRun, answer: singleAnswer },
  { method: 'PATCH', paths: ['/runs/:id'], read: readSingleRun, answer: singleAnswer },
  {
    method: 'POST',
    paths: ['/feedback'],
    read(body, _, delivery) {
      const feedback = objectIn(body);
      delivery.add(() => readFeedback(feedback));
    },
    answer: singleAnswer,
  },
];
