import type { Result, StandingFailure } from '../../core/result.ts';
import type { Report, Run } from '../../core/run.ts';
import type { SuiteCase } from '../suite.ts';

export const BUNDLE_FORMAT = 'countersign-bundle';
export const BUNDLE_VERSION = 1;

/** A bundle is these lines as gzipped JSON, in this order. */
export type BundleLine =
  | { kind: typeof BUNDLE_FORMAT; version: number; run: Run }
  | { kind: 'file'; text: string }
  | { kind: 'image'; mediaType: string; base64: string }
  | ({ kind: 'case'; suite: string } & SuiteCase)
  | { kind: 'result'; result: Result }
  | { kind: 'end'; report: Report | null; standing: StandingFailure[] };
