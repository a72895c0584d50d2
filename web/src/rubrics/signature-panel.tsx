import { USUAL_MEANING } from '../../../src/core/signature.ts';
import { count } from '../../../src/core/words.ts';
import type { Binding, PlainRubric } from '../../../src/signoff/authoring/read-rubric.ts';
import { IfAllowed } from '../accounts/use-me.ts';
import { Disclosure } from '../ui/disclosure.tsx';
import { Field } from '../ui/field.tsx';
import { Panel } from '../ui/panel.tsx';
import { Prose } from '../ui/prose.tsx';
import { SignForm } from './sign-form.tsx';
import { LastDayField, ReasonField } from './signing-fields.tsx';
import type { Tell } from './use-commit-note.tsx';

export function SignaturePanel({
  rubric: { standing, binding, file },
  tell,
}: {
  rubric: PlainRubric;
  tell: Tell;
}) {
  const { rubric } = standing;
  const path = standing.path ?? undefined;
  return (
    <Panel title="Signature">
      <div className="stack inset">
        {'problem' in binding ? (
          <p className="callout" data-tone="unsure">
            <strong>An engineer must fix this before it can be signed.</strong>{' '}
            <Prose>{binding.problem}</Prose>
          </p>
        ) : (
          <>
            <Bound binding={binding} />
            <SignForm
              signoff={file?.signoff ?? undefined}
              action={standing.status === 'signed' ? 'Sign again' : 'Sign this rubric'}
              act={(signer, value) => ({
                type: 'signature',
                rubric,
                version: binding.version,
                signer,
                meaning: value('meaning'),
                until: value('until') || undefined,
              })}
              onSigned={() => tell({ what: 'Your signature is recorded.', file: path })}
            >
              <Field label="What your signature means">
                <textarea
                  className="field"
                  name="meaning"
                  defaultValue={USUAL_MEANING}
                  maxLength={2000}
                  required
                />
              </Field>
              <LastDayField hint="After it, no release passes until the rubric is signed again." />
            </SignForm>
          </>
        )}
        {'signature' in standing && (
          <IfAllowed route="prepareAct">
            <Disclosure title="Withdraw the signature" hint="The rubric could then no longer stop a release.">
              <SignForm
                signoff={standing.signoff ?? undefined}
                action="Withdraw"
                act={(signer, value) => ({ type: 'withdrawal', rubric, signer, reason: value('reason') })}
                onSigned={() => tell({ what: 'The signature is withdrawn.' })}
              >
                <ReasonField />
              </SignForm>
            </Disclosure>
          </IfAllowed>
        )}
      </div>
    </Panel>
  );
}

function Bound({ binding: { suites, judges } }: { binding: Binding }) {
  return (
    <div>
      <p>
        A signature covers the criteria above, and these. If one is swapped or cut down, no release passes.
      </p>
      <ul className="bullets">
        {suites.map(({ name, cases, agents, patient }) => (
          <li key={name}>
            The {count(cases, 'test case')} of the suite <strong>{name}</strong>
            {agents.length > 0 && `, put to ${agents.includes('*') ? 'its sub-agents' : agents.join(', ')}`}
            {patient && `, with patients played by ${patient}`}.
          </li>
        ))}
        {judges.map(({ model, criteria }) => (
          <li key={model}>
            The AI judge <strong>{model}</strong>, for {criteria.join(', ')}.
          </li>
        ))}
      </ul>
    </div>
  );
}
