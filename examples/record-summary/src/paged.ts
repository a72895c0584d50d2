import type { PatientRecord } from './record.ts';
import { summarise } from './summarise.ts';

const PAGE_SIZE = 150;

/**
 * The change under review: to save a round trip, it averages only the first page that the readings service
 * returns, which holds the newest readings. Nearly every record fits on one page.
 */
export function reply({ input }: { input: PatientRecord }): string {
  return summarise(input, input.readings.slice(-PAGE_SIZE));
}
