import { DATABASE_VARIABLE, databasePasswords, databaseUrl } from './database-url.ts';

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSW|CREDENTIAL/i;
const SURE_NAME = /(KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)$/i;
// Long and unbroken, so that a setting such as `SORT_KEY=name` is left alone.
const SURE_VALUE = /^[\w.+=~-][\w.+=~/-]{11,}$/;
/** Anything shorter is no key, and would match ordinary words. */
const SHORTEST_SECRET = 8;

type Redact = (text: string) => string;

/** Returns a function that replaces each secret in a text with its name. */
export function redactor(secrets: [name: string, value: string | undefined][]): Redact {
  const named = secrets.flatMap(([name, value = '']) =>
    value.length < SHORTEST_SECRET ? [] : { name, value },
  );
  return (text) => named.reduce((clean, { name, value }) => clean.replaceAll(value, () => `[${name}]`), text);
}

/** For a target's errors, where hiding too much does no harm: every variable that might be a key. */
export function errorRedactor(): Redact {
  return redactor([
    ...databaseSecrets(() => true),
    ...Object.entries(process.env).filter(([name]) => SECRET_NAME.test(name)),
  ]);
}

let redactSureKeys: Redact | undefined;

/** For all that is stored or printed, replies included: the variables that are surely keys. */
export function withoutSecrets(text: string): string {
  redactSureKeys ??= redactor([
    // A password that is a plain word or number may well be part of an innocent reply.
    ...databaseSecrets((password) => !/^([a-z]{1,15}|\d+)$/i.test(password)),
    ...Object.entries(process.env).filter(
      ([name, value = '']) => SURE_NAME.test(name) && SURE_VALUE.test(value) && /\D/.test(value),
    ),
  ]);
  return redactSureKeys(text);
}

function databaseSecrets(
  hideAlone: (password: string) => boolean,
): [name: string, value: string | undefined][] {
  const passwords = databasePasswords();
  if (passwords.length === 0) return [];
  return [databaseUrl(), ...passwords.filter(hideAlone)].map((value) => [DATABASE_VARIABLE, value]);
}
