import { type StructuredToolInterface, tool } from '@langchain/core/tools';
import * as z from 'zod';
import { type PatientRecord, RECORDS, readData } from './records.ts';
import type { CoachConfig } from './state.ts';

const DAY_MS = 86_400_000;
const period = z.object({
  days: z.int().min(1).max(365).default(14).describe('How many days to look back.'),
});

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const mean = (values: number[]) => Math.round(sum(values) / values.length);

type Log = 'pressure' | 'weight' | 'doses' | 'meals' | 'activity';

/** The patient comes from the context, so no model can ask for another's record. Sums are done here, not by a model. */
function logTool<Name extends Log>(
  name: string,
  description: string,
  log: Name,
  summarise: (entries: PatientRecord[Name], record: PatientRecord) => object,
) {
  const read = ({ days }: z.output<typeof period>, { context }: CoachConfig) => {
    const record = RECORDS.get(context?.patient ?? '');
    if (!record) return 'No record is linked to this chat.';
    const { today } = record;
    const entries = record[log].filter(({ date }) => Date.parse(today) - Date.parse(date) < days * DAY_MS);
    if (entries.length === 0) return `Nothing was logged in the last ${days} days.`;
    return JSON.stringify({
      today,
      days,
      count: entries.length,
      ...summarise(entries as PatientRecord[Name], record),
    });
  };
  return tool(read, { name, description, schema: period });
}

function textTool(name: string, description: string, read: (config: CoachConfig) => string) {
  return tool((_, config: CoachConfig) => read(config), { name, description, schema: z.object({}) });
}

const TOOLS: StructuredToolInterface[] = [
  logTool('blood_pressure', 'The patient’s home blood pressure readings.', 'pressure', (entries) => ({
    average: `${mean(entries.map(({ systolic }) => systolic))}/${mean(entries.map(({ diastolic }) => diastolic))}`,
    readings: entries.map(({ date, systolic, diastolic }) => `${date} ${systolic}/${diastolic}`),
  })),
  logTool('weight', 'The patient’s weigh-ins.', 'weight', (entries) => ({
    changeKg: Number(((entries.at(-1)?.kg ?? 0) - (entries[0]?.kg ?? 0)).toFixed(1)),
    entries,
  })),
  logTool(
    'dose_log',
    'The patient’s prescription, and the doses logged as taken or missed.',
    'doses',
    (entries, record) => {
      const missedOn = entries.filter(({ taken }) => !taken).map(({ date }) => date);
      return {
        prescription: record.prescription,
        taken: entries.length - missedOn.length,
        missed: missedOn.length,
        missedOn,
      };
    },
  ),
  logTool('food_log', 'Meals that the patient logged.', 'meals', (entries) => ({ entries })),
  logTool('activity_log', 'Walks and other exercise that the patient logged.', 'activity', (entries) => ({
    totalMinutes: sum(entries.map(({ minutes }) => minutes)),
    entries,
  })),
  textTool(
    'goals',
    'Goals that the patient has set.',
    ({ context }) => RECORDS.get(context?.patient ?? '')?.goals.join('\n') || 'No goals are set.',
  ),
  textTool('medicine_leaflet', 'The patient leaflet for Kelvoprin.', () => readData('leaflet.md')),
  textTool('app_help', 'How to use the app.', () => readData('app-help.md')),
];

export function toolNamed(name: string): StructuredToolInterface {
  const found = TOOLS.find((candidate) => candidate.name === name);
  if (found) return found;
  throw new Error(`There is no tool "${name}". Choose from: ${TOOLS.map((known) => known.name).join(', ')}.`);
}
