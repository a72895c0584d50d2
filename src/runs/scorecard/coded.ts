/** A column with few distinct values: each once, and for each row the position of its value. */
export interface Coded<Value> {
  values: Value[];
  codes: number[];
}

/** Rows with the same key have the same value. */
export function coded<Row, Value>(
  rows: readonly Row[],
  valueIn: (row: Row) => Value,
  keyOf: (value: Value) => string = String,
): Coded<Value> {
  const values: Value[] = [];
  const known = new Map<string, number>();
  const codes = rows.map((row) => {
    const value = valueIn(row);
    const key = keyOf(value);
    const code = known.get(key) ?? values.push(value) - 1;
    known.set(key, code);
    return code;
  });
  return { values, codes };
}

export function valueAtRow<Value>({ values, codes }: Coded<Value>, row: number): Value {
  const value = values[codes[row] ?? -1];
  if (value === undefined) throw new Error(`A scorecard has no row ${row}.`);
  return value;
}
