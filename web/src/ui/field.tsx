import { cloneElement, type ReactElement, useId } from 'react';

interface Props {
  label: string;
  hint?: string;
  children: ReactElement<{ id?: string; 'aria-describedby'?: string }>;
}

export function Field({ label, hint, children }: Props) {
  const id = useId();
  return (
    <div className="labelled">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, { id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && (
        <span id={`${id}-hint`} className="muted small">
          {hint}
        </span>
      )}
    </div>
  );
}

export function ReasonField() {
  return (
    <Field
      label="Reason"
      hint="It is kept with the project’s code, so leave out any patient’s words and details."
    >
      <input className="field" name="reason" maxLength={2000} required />
    </Field>
  );
}

export function LastDayField({ hint }: { hint: string }) {
  return (
    <Field label="Last day (optional)" hint={hint}>
      <input className="field" name="until" type="date" />
    </Field>
  );
}
