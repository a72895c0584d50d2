import type { TargetSpec } from '../project/schema/target.ts';
import type { Target, TargetSetting } from './target.ts';

/** Rejects with a `UsageError` for whatever can be known to be wrong before the first call. */
export async function openTarget(name: string, spec: TargetSpec, setting: TargetSetting): Promise<Target> {
  const place = `targets.${name}`;
  if ('model' in spec) return (await import('./model-target.ts')).openModelTarget(place, spec, setting);
  if ('http' in spec) return (await import('./http-target.ts')).openHttpTarget(place, spec, setting);
  if ('langgraph' in spec) {
    return (await import('./langgraph/graph-target.ts')).openGraphTarget(place, spec, setting);
  }
  if ('recorded' in spec) {
    return (await import('./recorded-target.ts')).openRecordedTarget(place, spec, setting);
  }
  return (await import('./process-target.ts')).openProcessTarget(place, spec, setting);
}
