import { type KeyboardEvent, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useKeys } from '../shell/use-keys.ts';
import { Icon } from './icon.tsx';

const PAUSE_MS = 200;

interface Props {
  label: string;
  value?: string;
  onSearch: (text: string) => void;
}

export function SearchBox({ label, value = '', onSearch }: Props) {
  const input = useRef<HTMLInputElement>(null);
  // What is being typed, until the address has it.
  const [draft, setDraft] = useState<string>();
  if (draft === value) setDraft(undefined);

  const search = useEffectEvent(onSearch);
  useEffect(() => {
    if (draft === undefined) return;
    const timer = setTimeout(() => search(draft), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);

  useKeys({ '/': () => input.current?.focus() });
  const leave = (event: KeyboardEvent) => {
    if (event.key !== 'Escape' && event.key !== 'Enter') return;
    event.preventDefault();
    input.current?.blur();
  };
  return (
    <label className="search">
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        autoComplete="off"
        spellCheck={false}
        value={draft ?? value}
        onChange={({ target }) => setDraft(target.value)}
        onKeyDown={leave}
      />
      <kbd>/</kbd>
    </label>
  );
}
