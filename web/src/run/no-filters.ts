import type { RunView } from '../data/views.ts';

/** The change that lifts every filter from a run's cases. */
export const NO_FILTERS: RunView = {
  search: undefined,
  suite: undefined,
  segment: undefined,
  value: undefined,
  criterion: undefined,
  outcome: undefined,
};
