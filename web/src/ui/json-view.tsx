import { asText, isDeeperThan, isObject, type Json, type JsonObject } from '../../../src/core/json.ts';
import { parseJson } from '../../../src/core/parse-json.ts';
import { Scroller } from './scroller.tsx';

const MOST_DEPTH = 6;
const MOST_READ_DEPTH = 100;
const MOST_COLUMNS = 10;

/** JSON for people who do not read it: named values, and a table for a list of like records. */
export function JsonView({ value }: { value: Json }) {
  const isPlain = typeof value !== 'object' || value === null || Object.keys(value).length === 0;
  if (isPlain || isDeeperThan(value, MOST_DEPTH)) return <span className="text">{asText(value)}</span>;
  if (!Array.isArray(value)) {
    return (
      <dl className="json">
        {Object.entries(value).map(([name, member]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <JsonView value={member} />
            </dd>
          </div>
        ))}
      </dl>
    );
  }
  if (value.every(isFlatRecord)) {
    const columns = [...new Set(value.flatMap(Object.keys))];
    if (columns.length > 0 && columns.length <= MOST_COLUMNS)
      return <Records records={value} columns={columns} />;
  }
  return (
    <ul className="json">
      {value.map((item, index) => (
        <li key={index}>
          <JsonView value={item} />
        </li>
      ))}
    </ul>
  );
}

function isFlatRecord(value: Json): value is JsonObject {
  return isObject(value) && !isDeeperThan(value, 1);
}

function Records({ records, columns }: { records: JsonObject[]; columns: string[] }) {
  return (
    <Scroller>
      <table className="json">
        <thead>
          <tr>
            {columns.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {records.map((record, index) => (
            <tr key={index}>
              {columns.map((name) => (
                <td key={name}>{Object.hasOwn(record, name) && asText(record[name] ?? null)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

/** Of a message that is a JSON object or list. */
export function structureOf(text: string): Json | undefined {
  const value = parseJson(text);
  return typeof value === 'object' && !isDeeperThan(value, MOST_READ_DEPTH) ? value : undefined;
}
