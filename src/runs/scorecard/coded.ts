/** A column with few distinct values: each once, and for each row the position of its value. */
export interface Coded<Value> {
  values: Value[];
  codes: Uint32Array;
}

/** Rows with the same key have the same value. */
export function coded<Row, Value>(
  rows: ArrayLike<Row>,
  valueIn: (row: Row) => Value,
  keyOf: (value: Value) => string = String,
): Coded<Value> {
  const values: Value[] = [];
  const known = new Map<string, number>();
  const codes = new Uint32Array(rows.length).map((_, row) => {
    const value = valueIn(rows[row] as Row);
    const key = keyOf(value);
    const code = known.get(key) ?? values.push(value) - 1;
    known.set(key, code);
    return code;
  });
  return { values, codes };
}

/** As JSON, with the codes as bytes: parsing them as numbers would be most of the time that a large run takes to open. */
export function packColumns(part: unknown): string {
  return JSON.stringify(part, (_, value) =>
    value instanceof Uint32Array ? Buffer.from(value.buffer).toString('base64') : value,
  );
}

export function unpackColumns<Part>(text: string): Part {
  return JSON.parse(text, (key, value) =>
    key === 'codes' ? new Uint32Array(new Uint8Array(Buffer.from(value, 'base64')).buffer) : value,
  );
}

export function valueAtRow<Value>({ values, codes }: Coded<Value>, row: number): Value {
  const value = values[codes[row] ?? -1];
  if (value === undefined) throw new Error(`A scorecard has no row ${row}.`);
  return value;
}
