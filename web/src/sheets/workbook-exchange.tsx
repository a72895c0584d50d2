import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useReducer, useRef } from 'react';
import { queryClient } from '../data/use-api.ts';
import { Named } from '../shell/named.tsx';
import { ReviewerName } from '../shell/reviewer-name.tsx';
import { useReviewer } from '../shell/use-reviewer.ts';
import { ActionError } from '../ui/action-error.tsx';
import { Icon } from '../ui/icon.tsx';
import { Panel } from '../ui/panel.tsx';
import { saveFile } from '../ui/save-file.ts';
import './sheets.css';

type Outcome = Promise<{ done: string; warnings: string[] }>;

interface Transfers {
  download(reviewer: string): Outcome;
  upload(file: File, reviewer: string): Outcome;
}

/** `children` say what the workbook is for. */
export function WorkbookExchange({ children, ...transfers }: Transfers & { children: ReactNode }) {
  const [isAsked, ask] = useReducer(() => true, false);
  const { reviewer } = useReviewer();
  return (
    <Panel title="Work in Excel" hint={reviewer && <ReviewerName />}>
      <div className="inset stack workbook">
        <p className="muted">{children}</p>
        {reviewer || isAsked ? (
          <Named>{(name) => <Exchange {...transfers} reviewer={name} />}</Named>
        ) : (
          <div className="row">
            <button type="button" className="button" onClick={ask}>
              Give your name to start
            </button>
          </div>
        )}
      </div>
    </Panel>
  );
}

function Exchange({ download, upload, reviewer }: Transfers & { reviewer: string }) {
  const picker = useRef<HTMLInputElement>(null);
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: (file: File | null) => (file ? upload(file, reviewer) : download(reviewer)),
    onSuccess: (_, file) => file && queryClient.invalidateQueries(),
  });
  return (
    <>
      <div className="row">
        <button type="button" className="button" disabled={isPending} onClick={() => mutate(null)}>
          <Icon name="download" /> Download a workbook
        </button>
        <button type="button" className="button" disabled={isPending} onClick={() => picker.current?.click()}>
          <Icon name="up" /> Upload your answers
        </button>
        <input
          ref={picker}
          hidden
          type="file"
          accept=".xlsx,.csv,.tsv,.txt"
          onChange={({ target }) => {
            const file = target.files?.[0];
            if (file) mutate(file);
            // Or choosing the same file again, once corrected, would do nothing.
            target.value = '';
          }}
        />
      </div>
      <ActionError error={error} />
      <div role="status" className="stack">
        {data && <p>{data.done}</p>}
        {data?.warnings.map((warning) => (
          <p key={warning} className="callout" data-tone="unsure">
            {warning}
          </p>
        ))}
      </div>
    </>
  );
}

export function saveWorkbook(name: string, base64: string): void {
  saveFile(name, new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
}

export function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',')[1] ?? '');
    reader.onerror = () => reject(new Error('The file cannot be read. Close it in Excel, and try again.'));
    reader.readAsDataURL(file);
  });
}
