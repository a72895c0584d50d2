import { answersText } from '../../../src/core/imported-answers.ts';
import { count } from '../../../src/core/words.ts';
import { post } from '../data/server-source.ts';
import { base64Of, saveWorkbook, WorkbookExchange } from './workbook-exchange.tsx';

/** More than anyone labels at a sitting. */
const MOST_ITEMS = 200;

export function WorkbookPanel({ queue }: { queue: string }) {
  return (
    <WorkbookExchange download={(reviewer) => download(queue, reviewer)} upload={upload}>
      Download the items that wait for you, answer them in Excel, and upload the file here. It may hold
      patients’ words, so keep it as you would a patient record.
    </WorkbookExchange>
  );
}

async function download(queue: string, reviewer: string) {
  const workbook = await post('exportWorkbook', { queue, reviewer, limit: MOST_ITEMS });
  saveWorkbook(`${workbook.queueName} - ${reviewer}.xlsx`, workbook.content);
  const more =
    workbook.items === MOST_ITEMS ? ' Upload it when you are done, and download again for any more.' : '';
  return { done: `Downloaded ${count(workbook.items, 'item')}.${more}`, warnings: [] };
}

async function upload(file: File, reviewer: string) {
  const imported = await post('importWorkbook', { reviewer, file: file.name, content: await base64Of(file) });
  return { done: answersText(imported), warnings: imported.warnings };
}
