import type { PatientRecord, Reading } from './record.ts';

const RECENT = 7;
/** A change smaller than this, in mmHg, is within the scatter of home readings. */
const NOTABLE_CHANGE = 5;

/** The rule-based summary. Its averages are taken over `averaged`. */
export function summarise(record: PatientRecord, averaged: Reading[] = record.readings): string {
  return [
    `Blood pressure: ${pressure(record, averaged)}`,
    `Trend: ${trend(averaged)}`,
    `Medicine: ${medicine(record)}`,
  ].join('\n');
}

function pressure({ days, readings }: PatientRecord, averaged: Reading[]): string {
  const [highest] = readings.toSorted((a, b) => b.systolic - a.systolic);
  if (!highest) return `There were no readings in the last ${days} days.`;
  if (readings.length === 1)
    return `There was just 1 reading in the last ${days} days. It was ${pair([highest])}.`;
  return `There were ${readings.length} readings in the last ${days} days. The mean was ${pair(averaged)}. The high point was ${pair([highest])}.`;
}

function trend(readings: Reading[]): string {
  if (readings.length < 2 * RECENT) return 'There are too few readings to show a trend.';
  const recent = readings.slice(-RECENT);
  const change = mean(recent, 'systolic') - mean(readings, 'systolic');
  const direction = Math.abs(change) < NOTABLE_CHANGE ? 'close to' : change > 0 ? 'more than' : 'less than';
  return `The last ${RECENT} had a mean of ${pair(recent)}. That is ${direction} the mean for the whole time.`;
}

function medicine({ medicine, doses }: PatientRecord): string {
  const taken = doses.filter((dose) => dose.taken).length;
  const share = Math.round((100 * taken) / doses.length);
  return `The plan is ${medicine.name} ${medicine.strength} each day. The log shows ${taken} of ${doses.length} doses as taken. That is ${share}%.`;
}

function mean(readings: Reading[], key: 'systolic' | 'diastolic'): number {
  return readings.reduce((sum, reading) => sum + reading[key], 0) / readings.length;
}

function pair(readings: Reading[]): string {
  return `${Math.round(mean(readings, 'systolic'))}/${Math.round(mean(readings, 'diastolic'))}`;
}
