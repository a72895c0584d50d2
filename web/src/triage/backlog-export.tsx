import { useState } from 'react';
import { useAction } from '../data/use-api.ts';
import { ActionError } from '../ui/action-error.tsx';
import { Icon } from '../ui/icon.tsx';
import { saveFile } from '../ui/save-file.ts';

export function BacklogExport() {
  const [withText, setWithText] = useState(false);
  const { mutate, isPending, error } = useAction('exportBacklog');
  const download = ({ markdown }: { markdown: string }) =>
    saveFile('backlog.md', new Blob([markdown], { type: 'text/markdown' }));
  return (
    <>
      <div className="row">
        <button
          type="button"
          className="button"
          disabled={isPending}
          onClick={() => mutate({ withText }, { onSuccess: download })}
        >
          <Icon name="download" /> Export as Markdown
        </button>
        <label className="check">
          <input type="checkbox" checked={withText} onChange={({ target }) => setWithText(target.checked)} />
          With names and critiques, which may hold patient text
        </label>
      </div>
      <ActionError error={error} />
    </>
  );
}
