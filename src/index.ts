export { defineConfig } from './project/define-config.ts';
export type { TargetArguments, TargetFunction, TargetReport } from './targets/target.ts';
