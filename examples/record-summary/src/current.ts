import type { PatientRecord } from './record.ts';
import { summarise } from './summarise.ts';

export function reply({ input }: { input: PatientRecord }): string {
  return summarise(input);
}
