import { useState } from 'react';
import { number } from './format.ts';

const STEP = 100;

/** The start of a long list, and a button that says how much of it is not shown. */
export function useFirst<Item>(items: readonly Item[], most: number) {
  const [limit, setLimit] = useState(most);
  // The button would take the room of a single item.
  const shown = items.length === limit + 1 ? items : items.slice(0, limit);
  const left = items.length - shown.length;
  const more = left > 0 && (
    <button type="button" className="button quiet more" onClick={() => setLimit(limit + STEP)}>
      Show {number(Math.min(left, STEP))} more{left > STEP && ` of ${number(left)}`}
    </button>
  );
  return { shown, more };
}
