import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseEnv } from 'node:util';
import { shownPath } from '../../project/paths.ts';
import { readText } from '../../project/read-text.ts';
import type { Conversion } from '../conversion.ts';
import type { SourceNode } from '../source-node.ts';

/** promptfoo reads a provider's address from these. */
const ADDRESS = /^(OPENAI|ANTHROPIC|GOOGLE|PALM)_(API_)?(BASE_URL|HOST)$/;
/** So do our providers, from the shell. */
const SHARED = ['OPENAI_BASE_URL', 'ANTHROPIC_BASE_URL'];

/** Without the address that the environment gave a provider, cases would go to its public one. */
export async function dropMisaddressedModels(
  env: SourceNode,
  file: string,
  conversion: Conversion,
): Promise<void> {
  const found = await addressIn(env, join(dirname(file), '.env'));
  if (!found) return;
  const { models, targets } = conversion;
  const dropped = Object.keys(models).filter((name) => !models[name]?.baseUrl);
  if (dropped.length === 0) return;
  for (const name of dropped) delete models[name];
  for (const [name, { model }] of Object.entries(targets)) if (dropped.includes(model)) delete targets[name];
  conversion.remark(
    'left-out',
    `Providers whose address ${found.name} may change. Configure these models yourself, with baseUrl: ${dropped.join(', ')}.`,
    found.place,
  );
}

async function addressIn(env: SourceNode, dotEnv: string) {
  const inSection = env.keys.find((name) => /URL|HOST|ENDPOINT/.test(name));
  if (inSection) return { name: inSection, place: env.place };
  const among = (variables: NodeJS.Dict<string>, harmless: string[] = []) =>
    Object.keys(variables).find((name) => ADDRESS.test(name) && variables[name] && !harmless.includes(name));
  // A Python environment may have this name too.
  const inFile =
    statSync(dotEnv, { throwIfNoEntry: false })?.isFile() && among(parseEnv(await readText(dotEnv)));
  if (inFile) return { name: inFile, place: shownPath(dotEnv) };
  const inShell = among(process.env, SHARED);
  return inShell ? { name: inShell, place: 'the environment' } : undefined;
}
