const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)$/i;
// Long and unbroken, so that a setting such as `SORT_KEY=name` is left alone.
const SECRET_VALUE = /^[\w.+=~-][\w.+=~/-]{11,}$/;

let secrets: [name: string, value: string][] | undefined;

/** Replaces the environment's keys by their names. A target's error or reply can quote one. */
export function withoutSecrets(text: string): string {
  secrets ??= Object.entries(process.env).flatMap(([name, value = '']) =>
    SECRET_NAME.test(name) && SECRET_VALUE.test(value) && /\D/.test(value) ? [[name, value]] : [],
  );
  return secrets.reduce((clean, [name, value]) => clean.replaceAll(value, () => `[${name}]`), text);
}
