/** Why a guard sent its fallback. */
export const FALLBACK_CAUSES = {
  rejected: 'every draft was rejected',
  'judge-error': 'a criterion could not be graded',
  deadline: 'its deadline passed',
  'draft-error': 'the agent gave no draft',
  'no-criteria': 'none of its criteria applied',
} as const;

export type FallbackCause = keyof typeof FALLBACK_CAUSES;

/** What a guard did before one reply. It may be streamed to the patient, so it holds no draft or critique. */
export type GuardStep = {
  kind: 'guard';
  name: string;
  /** For each rejected draft, the criteria that it failed. */
  rejected: string[][];
  /** Absent where a draft was sent. */
  fallback?: FallbackCause;
};
