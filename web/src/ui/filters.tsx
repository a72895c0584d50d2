import { Link } from '@tanstack/react-router';
import { number } from './format.ts';
import { Icon } from './icon.tsx';
import { Notice } from './notice.tsx';
import { type ViewChange, ViewLink } from './view-link.tsx';

interface Choice {
  label: string;
  count?: number;
  change: ViewChange;
  selected: boolean;
}

export function Choices({ label, choices }: { label: string; choices: Choice[] }) {
  return (
    <nav className="choices" aria-label={label}>
      {choices.map(({ label: name, count, change, selected }) => (
        <ViewLink key={name} change={change} selected={selected}>
          {name} {count !== undefined && <span className="muted">{number(count)}</span>}
        </ViewLink>
      ))}
    </nav>
  );
}

/** A filter that is in force, as a link that lifts it. */
export function FilterChip({ name, value, clear }: { name: string; value?: string; clear: ViewChange }) {
  if (value === undefined) return null;
  return (
    <ViewLink change={clear} className="chip" label={`Remove the filter ${name} ${value}`}>
      <span className="muted">{name}</span> <span className="truncate">{value}</span>
      <Icon name="cross" />
    </ViewLink>
  );
}

interface SelectProps<Value> {
  label: string;
  /** The words for choosing none, where that is allowed. */
  any?: string;
  value: Value | undefined;
  options: readonly Value[];
  /** For options that are not their own words. */
  wordsOf?: (option: Value) => string;
  onChange: (value: Value | undefined) => void;
}

export function Select<Value extends string | number>({
  label,
  any,
  value,
  options,
  wordsOf = String,
  onChange,
}: SelectProps<Value>) {
  // A filter from a link is in force even where nothing has its value.
  const listed = value === undefined || options.includes(value) ? options : [...options, value];
  return (
    <label className="select">
      <span className="muted">{label}</span>
      <select
        value={value ?? ''}
        onChange={({ target }) => onChange(listed.find((option) => String(option) === target.value))}
      >
        {any && <option value="">{any}</option>}
        {listed.map((option) => (
          <option key={option} value={option}>
            {wordsOf(option)}
          </option>
        ))}
      </select>
      <Icon name="right" />
    </label>
  );
}

/** Stands for a list that its filters have emptied. `keep` is the rest of the page's address. */
export function NoMatch({ things, keep = {} }: { things: string; keep?: ViewChange }) {
  return (
    <Notice title={`No ${things} match`}>
      <Link to="." search={keep} resetScroll={false} activeOptions={{ exact: true }} className="button">
        Clear the filters
      </Link>
    </Notice>
  );
}
