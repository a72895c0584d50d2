import type { SdkModel } from '../project/schema/model.ts';
import { readVariable } from './credentials.ts';

interface Addressed {
  provider: string;
  baseUrl?: string | undefined;
}

const AZURE_RESOURCE = 'AZURE_RESOURCE_NAME';

/** Each provider's SDK takes the first of these that is set, in place of its own address. */
const ADDRESS_VARIABLES: Record<string, string[]> = {
  openai: ['OPENAI_BASE_URL'],
  anthropic: ['ANTHROPIC_BASE_URL'],
  bedrock: ['AWS_ENDPOINT_URL_BEDROCK_RUNTIME', 'AWS_ENDPOINT_URL'],
};

/** Where a model's calls go, whether the configuration or the environment says so. Undefined for a provider's own. */
export function addressOf({ provider, baseUrl }: Addressed): string | undefined {
  if (baseUrl) return baseUrl;
  const resource = process.env[AZURE_RESOURCE];
  if (provider === 'azure' && resource) return `https://${resource}.openai.azure.com/openai`;
  return ADDRESS_VARIABLES[provider]?.map((name) => process.env[name]).find(Boolean);
}

/** Where the AI SDK's providers keep a model's address, each in one of these ways. */
interface SdkConfig {
  baseURL?: string;
  baseUrl?: () => string;
  url?: (call: { path: string; modelId: string }) => string;
}

/** Undefined for an object that does not show it, as one wrapped in middleware does not. */
export function addressOfObject(model: SdkModel & { config?: SdkConfig }): string | undefined {
  const { config, modelId } = model;
  try {
    return config?.baseURL ?? config?.baseUrl?.() ?? config?.url?.({ path: '', modelId });
  } catch {
    // It lacks a setting such as its region, which its first call reports.
    return undefined;
  }
}

/** Azure has no address of its own, and a deployment's name means something only within one resource. */
export function requireAddress({ provider, baseUrl }: Addressed, place: string): void {
  if (provider === 'azure' && !baseUrl)
    readVariable(AZURE_RESOURCE, place, 'Set it, or give the model a baseUrl.');
}
