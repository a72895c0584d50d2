import { UsageError } from '../core/errors.ts';
import { didYouMean } from '../core/words.ts';
import type { ModelSpec } from '../project/schema/model.ts';
import { createModel } from './create-model.ts';
import { createHttpClient } from './http-client.ts';
import type { Model, Models } from './model.ts';
import { listPrice, priceOf } from './price-of.ts';
import { Throttle } from './throttle.ts';

/** `share` is handed the throttle of each endpoint. */
export function openModels(
  specs: Record<string, ModelSpec>,
  share?: (endpoint: string, throttle: Throttle) => void,
): Models {
  const http = createHttpClient();
  const throttles = new Map<string, Throttle>();
  const models = new Map<string, { spec: ModelSpec; model: Model }>();
  for (const [name, spec] of Object.entries(specs)) {
    const endpoint = endpointOf(spec);
    const throttle =
      throttles.get(endpoint) ?? newThrottle(endpoint, mostCallsTo(endpoint, Object.values(specs)));
    throttles.set(endpoint, throttle);
    models.set(name, { spec, model: createModel(name, spec, http, throttle) });
  }

  function newThrottle(endpoint: string, most: number): Throttle {
    const throttle = new Throttle(most);
    share?.(endpoint, throttle);
    return throttle;
  }

  function find(name: string, place?: string) {
    const found = models.get(name);
    if (found) return found;
    const remedy =
      models.size > 0
        ? didYouMean(name, [...models.keys()])
        : `Add it under \`models\`, as in \`${name}: openai/gpt-5-mini\`.`;
    throw new UsageError(`There is no model named "${name}".`, { place, remedy });
  }

  return {
    get: (name, place) => find(name, place).model,
    priceOf: async (name, tokens) => priceOf(find(name).spec, tokens),
    async priceOfCall(provider, model, tokens) {
      const spec = Object.values(specs).find((spec) => 'model' in spec && spec.model === model);
      return spec ? priceOf(spec, tokens) : provider && model ? listPrice(provider, model, tokens) : null;
    },
    newThrottle,
    close: () => http.close(),
  };
}

function endpointOf(spec: ModelSpec): string {
  if ('use' in spec) return spec.use.provider;
  return spec.baseUrl ? new URL(spec.baseUrl).origin : spec.provider;
}

/** Models that share an endpoint keep to the lowest limit that any of them sets. */
function mostCallsTo(endpoint: string, specs: ModelSpec[]): number {
  return Math.min(...specs.flatMap((spec) => (endpointOf(spec) === endpoint && spec.maxConcurrency) || []));
}
