export { UsageError } from '../core/errors.ts';
export type { FallbackCause, GuardStep } from '../core/guard-step.ts';
export type { Step } from '../core/transcript.ts';
export { createGuard, type GuardOptions } from './create-guard.ts';
export type {
  Conversation,
  Draft,
  DraftRequest,
  Fault,
  Guard,
  GuardedReply,
  Rejection,
  Review,
  WriteDraft,
} from './guard.ts';
