import type { FormEvent } from 'react';

/** Unlike a form's `action`, it keeps what was typed until `reset` is called, so a refusal loses nothing. */
export function onSubmit(send: (form: FormData, reset: () => void) => void) {
  return (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = event.currentTarget;
    send(new FormData(form), () => form.reset());
  };
}
