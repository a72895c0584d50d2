import type { Step } from '../../../src/core/transcript.ts';
import { count, listOf } from '../../../src/core/words.ts';
import { Disclosure } from '../ui/disclosure.tsx';
import { JsonView } from '../ui/json-view.tsx';

export function Steps({ steps }: { steps: Step[] }) {
  if (steps.length === 0) return null;
  return (
    <Disclosure
      title={count(steps.length, 'step')}
      hint={listOf(
        steps.map(({ name }) => name),
        5,
      )}
    >
      <ol className="steps">
        {steps.map(({ kind, name, ...call }, index) => (
          <li key={index}>
            <strong>{name}</strong> <span className="muted">{kind}</span>
            {Object.keys(call).length > 0 && <JsonView value={call} />}
          </li>
        ))}
      </ol>
    </Disclosure>
  );
}
