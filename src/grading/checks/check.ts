import { UsageError } from '../../core/errors.ts';
import type { MeasureName } from '../../core/measures.ts';
import type { CheckSpec } from '../../project/schema/check.ts';
import type { GradeCall, Need } from '../grader.ts';
import type { GraderSetting } from '../method.ts';
import type { Reply } from './reply.ts';

export interface Finding {
  pass: boolean;
  critique: string;
  value?: number;
  turn?: number;
}

/** What one key of a `check` does. It throws where it cannot answer. */
export interface Check {
  test(reply: Reply, call: GradeCall): Finding | Promise<Finding>;
  /** Stands for the key's value in the grading hash, where that names files. */
  source?: unknown;
  needs?: Need;
  /** What its findings' value is, as it reads after "mean". */
  measures?: MeasureName;
  close?(): Promise<void>;
}

export interface CheckSetting extends Omit<GraderSetting, 'models'> {
  place: string;
  spec: CheckSpec;
}

export type Option<Key extends keyof CheckSpec> = Exclude<CheckSpec[Key], undefined>;

/** Passes when there are no faults. */
export function findingOf(faults: string[], otherwise: string): Finding {
  return faults.length > 0
    ? { pass: false, critique: faults.join(' ') }
    : { pass: true, critique: otherwise };
}

/** A value as a critique quotes it. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > 200 ? `${text.slice(0, 200)}…` : text;
}

/** Says which criterion asked for a file that could not be loaded. */
export function placed<Value>(place: string, loading: Promise<Value>): Promise<Value> {
  return loading.catch((error) => {
    if (error instanceof UsageError) error.message = `${place}: ${error.message}`;
    throw error;
  });
}
