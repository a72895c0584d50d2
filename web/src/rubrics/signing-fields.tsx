import { Field } from '../ui/field.tsx';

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
