import type { Project } from '../project/load-project.ts';

/** A model's identity leaves its address out, yet two local servers may serve different weights under one name. */
export function modelAddress({ config }: Project, name: string): string {
  const spec = config.models[name];
  return (spec && 'baseUrl' in spec && spec.baseUrl) || '';
}
