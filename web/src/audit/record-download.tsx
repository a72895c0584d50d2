import { useMutation } from '@tanstack/react-query';
import { addressOf, fetchFile } from '../data/server-source.ts';
import { Icon } from '../ui/icon.tsx';
import { Prose } from '../ui/prose.tsx';
import { saveFile } from '../ui/save-file.ts';

const ROUTES = { html: 'recordPage', json: 'record' } as const;

/** Buttons rather than links, so that a refusal is shown here instead of being saved as the file. */
export function RecordDownload({ run }: { run: string }) {
  const { mutate, isPending, error } = useMutation({
    async mutationFn(form: keyof typeof ROUTES) {
      saveFile(`evidence-${run}.${form}`, await fetchFile(addressOf(ROUTES[form], { run })));
    },
  });
  return (
    <div className="row footnote">
      <span className="muted" role="status">
        {error ? (
          <Prose>{error.message}</Prose>
        ) : (
          'The release record sets out this decision for a safety officer. It holds no patient text.'
        )}
      </span>
      <button type="button" className="button push" disabled={isPending} onClick={() => mutate('html')}>
        <Icon name="download" /> Release record
      </button>
      <button type="button" className="button quiet" disabled={isPending} onClick={() => mutate('json')}>
        As JSON
      </button>
    </div>
  );
}
