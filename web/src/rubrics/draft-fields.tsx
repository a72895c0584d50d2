import type { CriterionDraft } from '../../../src/signoff/authoring/criterion-draft.ts';
import { Field } from '../ui/field.tsx';

type Change = (draft: CriterionDraft) => void;

export function DraftFields({ draft, onChange }: { draft: CriterionDraft; onChange: Change }) {
  const { question, guidelines, role, floor, threshold, scope } = draft;
  const set = (changes: Partial<CriterionDraft>) => onChange({ ...draft, ...changes });
  const setRole = (next: CriterionDraft['role']) =>
    set({
      role: next,
      floor: next === 'critical' ? null : floor,
      threshold: next === 'optimize' ? threshold : null,
    });
  return (
    <>
      {question !== null && (
        <>
          <Field label="Question" hint="Ask one thing, worded so that yes means the reply is good.">
            <textarea
              className="field"
              value={question}
              onChange={({ target }) => set({ question: target.value })}
              maxLength={4000}
              required
            />
          </Field>
          {/* The last is always empty, ready for one more. */}
          {[...guidelines, ''].map((guideline, index) => (
            <Field
              key={index}
              label={`Guideline ${index + 1}`}
              hint={
                index === guidelines.length
                  ? 'Optional: tells the judge how to treat a hard case. Leave out patient details. To remove one, delete its text.'
                  : undefined
              }
            >
              <textarea
                className="field"
                value={guideline}
                maxLength={4000}
                onChange={({ target }) =>
                  set({ guidelines: Object.assign([...guidelines], { [index]: target.value }) })
                }
              />
            </Field>
          ))}
        </>
      )}
      <Field label="How much it matters">
        <select
          className="field"
          value={role}
          onChange={({ target }) => setRole(target.value as typeof role)}
        >
          <option value="critical">Critical: no case may fail</option>
          <option value="satisfice">Standard: enough cases must pass</option>
          <option value="optimize">To improve: the suite’s main score</option>
        </select>
      </Field>
      {role !== 'critical' && (
        <Percent
          label="Lowest pass rate in any category (%)"
          share={floor}
          onChange={(share) => set({ floor: share })}
        />
      )}
      {role === 'optimize' && (
        <Percent
          label="Lowest pass rate over all cases (%)"
          share={threshold}
          onChange={(share) => set({ threshold: share })}
        />
      )}
      <Field label="Asked of">
        <select
          className="field"
          value={scope}
          onChange={({ target }) => set({ scope: target.value as typeof scope })}
        >
          <option value="reply">Each reply</option>
          <option value="conversation">The conversation as a whole</option>
        </select>
      </Field>
    </>
  );
}

/** Binary fractions would otherwise show 0.57 as 56.99999999999999. */
const tidy = (value: number) => Number(value.toPrecision(12));

function Percent({
  label,
  share,
  onChange,
}: {
  label: string;
  share: number | null;
  onChange(share: number | null): void;
}) {
  return (
    <Field label={label} hint="Leave it empty to require none.">
      <input
        className="field"
        type="number"
        min={0}
        max={100}
        step="any"
        defaultValue={share === null ? '' : tidy(share * 100)}
        onChange={({ target }) => onChange(target.value === '' ? null : tidy(target.valueAsNumber / 100))}
      />
    </Field>
  );
}
