// Prints 300 synthetic records as JSON lines, the same ones every time. None comes from a real person.
import type { PatientRecord, Reading } from './src/record.ts';

const KINDS = [
  { category: '30-day', cases: 90, days: 30, perDay: 1, measured: [0.6, 1] },
  { category: '30-day-twice-daily', cases: 50, days: 30, perDay: 2, measured: [0.7, 1] },
  { category: '90-day', cases: 80, days: 90, perDay: 1, measured: [0.6, 1] },
  { category: '90-day-twice-daily', cases: 40, days: 90, perDay: 2, measured: [0.62, 0.97] },
  { category: 'few-readings', cases: 40, days: 30, perDay: 1, measured: [0, 0.25] },
] as const;

const PERSONAS = [
  { persona: 'steady', systolicChange: 0, taken: 0.96 },
  { persona: 'improving', systolicChange: -18, taken: 0.92 },
  { persona: 'rising', systolicChange: 16, taken: 0.85 },
  { persona: 'misses-doses', systolicChange: 8, taken: 0.6 },
];

const MEDICINES = [
  { name: 'amlodipine', strength: '5 mg' },
  { name: 'lisinopril', strength: '10 mg' },
  { name: 'losartan', strength: '50 mg' },
  { name: 'ramipril', strength: '2.5 mg' },
];

let state = 20_260_301;
function between(low: number, high: number): number {
  state = (state * 48_271) % 2_147_483_647;
  return low + (high - low) * (state / 2_147_483_647);
}

function recordOf(
  kind: (typeof KINDS)[number],
  persona: (typeof PERSONAS)[number],
  medicine: PatientRecord['medicine'],
): PatientRecord {
  const dates = Array.from({ length: kind.days }, (_, day) =>
    new Date(Date.UTC(2026, 2, 1 + day)).toISOString().slice(0, 10),
  );
  const start = between(122, 152);
  const measured = between(kind.measured[0], kind.measured[1]);
  const readings = dates.flatMap((date, day) =>
    Array.from({ length: kind.perDay }, (): Reading => {
      const systolic = start + (persona.systolicChange * day) / kind.days + between(-9, 9);
      return { date, systolic: Math.round(systolic), diastolic: Math.round(0.6 * systolic + between(-4, 6)) };
    }).filter(() => between(0, 1) < measured),
  );
  const doses = dates.map((date) => ({ date, taken: between(0, 1) < persona.taken }));
  return { days: kind.days, medicine, readings, doses };
}

let number = 0;
for (const kind of KINDS) {
  const patients = MEDICINES.flatMap((medicine) => PERSONAS.map((persona) => ({ medicine, persona })));
  for (let made = 0; made < kind.cases; made += patients.length) {
    for (const { medicine, persona } of patients.slice(0, kind.cases - made)) {
      const id = `record-${String(++number).padStart(3, '0')}`;
      const input = recordOf(kind, persona, medicine);
      console.log(
        JSON.stringify({
          id,
          category: kind.category,
          persona: persona.persona,
          medicine: medicine.name,
          input,
        }),
      );
    }
  }
}
