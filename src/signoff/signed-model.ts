import { canonicalJson, type Json, type JsonObject } from '../core/json.ts';
import { requireAddress } from '../models/address-of.ts';
import { servedAt } from '../runs/model-address.ts';
import type { Workspace } from '../runs/workspace.ts';

/** A model as a signature binds it. Any server can answer to a name, so where it is served is bound too. */
export function signedModel({ project, models }: Workspace, name: string, place: string): JsonObject {
  const identity = Object(models.get(name, place).identity);
  const address = servedAt(project, name);
  return address ? { ...identity, servedAt: address } : identity;
}

/** For a new signature, which would never hold if it left out an address that every call needs. */
export function modelToSign(workspace: Workspace, name: string, place: string): JsonObject {
  const spec = workspace.project.config.models[name];
  if (spec && 'provider' in spec) requireAddress(spec, `model "${name}"`);
  return signedModel(workspace, name, place);
}

/** `openai/gpt-5-mini`, with any settings and address. */
export function modelText(identity: Json): string {
  const { provider, model, servedAt: address, ...settings } = Object(identity);
  const set = Object.keys(settings).length > 0 ? ` ${canonicalJson(settings)}` : '';
  return `${provider}/${model}${set}${address ? ` at ${address}` : ''}`;
}
