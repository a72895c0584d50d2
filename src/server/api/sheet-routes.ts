import * as z from 'zod';
import type { ImportedAnswers } from '../../core/imported-answers.ts';
import { LABELLERS } from '../../core/roles.ts';
import { objectOf } from '../../core/schemas/object-of.ts';
import { type Route, text } from './route.ts';

export const sheetRoutes = {
  exportWorkbook: {
    method: 'post',
    path: '/api/queues/{queue}/workbook',
    allow: LABELLERS,
    summary: 'A blind Excel workbook of the items that wait for this reviewer',
    input: z.strictObject({ queue: text, reviewer: text, limit: z.int().min(1).optional() }),
    response: z.object({
      queue: z.string(),
      queueName: z.string(),
      items: z.int(),
      content: z.string().describe('In base64.'),
    }),
  },
  importWorkbook: {
    method: 'post',
    path: '/api/workbooks',
    allow: LABELLERS,
    summary: 'Takes back the answers in a workbook, whole or not at all',
    input: z.strictObject({
      reviewer: text,
      file: text.max(255).describe('Its name, whose ending gives its format.'),
      content: z.string().describe('In base64.'),
    }),
    // It comes back with its pictures.
    mostMebibytes: 80,
    response: objectOf<ImportedAnswers>({
      answers: z.int(),
      changed: z.int(),
      blank: z.int(),
      warnings: z.array(z.string()),
    }),
  },
} as const satisfies Record<string, Route>;
