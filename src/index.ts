export type { CompareOptions } from './compare/compare.ts';
export type { Comparison } from './core/comparison.ts';
export type { Cell, Reason, ReleaseVerdict } from './core/decision.ts';
export { UsageError } from './core/errors.ts';
export type { Report } from './core/run.ts';
export type { ExportOptions } from './evidence/export/export-run.ts';
export type { MlflowOptions, SentToMlflow } from './evidence/mlflow/send-to-mlflow.ts';
export type { Acceptance, AcceptOptions } from './gate/accept-baseline.ts';
export type { Evaluation } from './gate/conclude.ts';
export type { Estimate } from './gate/estimate.ts';
export type { Flakiness } from './gate/flaky.ts';
export type { GateOptions } from './gate/gate.ts';
export type { OverruleOptions, WaiveOptions } from './gate/rulings.ts';
export type { RunOptions } from './gate/run.ts';
export type { CheckFunction, CheckInput, CheckResult, DeriveFunction } from './grading/checks/own-check.ts';
export {
  createGrader,
  type Grade,
  type GraderOptions,
  type RubricGrader,
} from './grading/library/create-grader.ts';
export type { Subject } from './grading/library/read-subject.ts';
export * from './library/evaluate.ts';
export { defineConfig } from './project/define-config.ts';
export type { TargetArguments, TargetFunction, TargetReport } from './targets/target.ts';
