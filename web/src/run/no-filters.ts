import type { RunView } from '../data/views.ts';

/** The change that shows a run's cases with every filter lifted. */
export const NO_FILTERS: RunView = {
  tab: undefined,
  search: undefined,
  suite: undefined,
  segment: undefined,
  value: undefined,
  criterion: undefined,
  outcome: undefined,
};
