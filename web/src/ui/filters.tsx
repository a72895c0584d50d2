import { number } from './format.ts';
import { Icon } from './icon.tsx';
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

interface SelectProps {
  label: string;
  /** The words for choosing none, where that is allowed. */
  any?: string;
  value: string | undefined;
  options: readonly string[];
  onChange: (value: string | undefined) => void;
}

export function Select({ label, any, value = '', options, onChange }: SelectProps) {
  return (
    <label className="select">
      <span className="muted">{label}</span>
      <select value={value} onChange={({ target }) => onChange(target.value || undefined)}>
        {any && <option value="">{any}</option>}
        {options.map((option) => (
          <option key={option} value={option}>
            {option}
          </option>
        ))}
      </select>
      <Icon name="right" />
    </label>
  );
}
