/** Anything shorter is no key, and would match ordinary words. */
const MIN_SECRET_LENGTH = 8;

/** Returns a function that replaces each secret in a text with its name. */
export function redactor(secrets: Record<string, string | undefined>): (text: string) => string {
  const named = Object.entries(secrets).flatMap(([name, value = '']) =>
    value.length < MIN_SECRET_LENGTH ? [] : [{ name, value }],
  );
  return (text) => named.reduce((clean, { name, value }) => clean.replaceAll(value, () => `[${name}]`), text);
}

/** The variables that look like keys. A user's code may quote one in an error, which is stored. */
export function environmentSecrets(): Record<string, string | undefined> {
  const looksSecret = /KEY|TOKEN|SECRET|PASSW|CREDENTIAL/i;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => looksSecret.test(name)));
}
