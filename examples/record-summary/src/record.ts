export interface Reading {
  date: string;
  systolic: number;
  diastolic: number;
}

/** One patient's home readings and dose log, the oldest first. */
export interface PatientRecord {
  days: number;
  medicine: { name: string; strength: string };
  readings: Reading[];
  doses: { date: string; taken: boolean }[];
}
