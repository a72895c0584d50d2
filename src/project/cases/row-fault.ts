import { UsageError } from '../../core/errors.ts';

/** Refuses the row that is being read. */
export type RowFault = (problem: string, remedy: string) => UsageError;

export function faultAt(place: string): RowFault {
  return (problem, remedy) => new UsageError(problem, { place, remedy });
}
