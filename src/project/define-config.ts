import type { ConfigInput } from './schema/config.ts';

/** Types the default export of `countersign.config.ts`. It is checked when it is loaded. */
export function defineConfig(config: ConfigInput): ConfigInput {
  return config;
}
