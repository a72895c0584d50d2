import { useLayoutEffect, useState, useSyncExternalStore } from 'react';
import { snapshot } from '../data/source.ts';
import { Icon } from '../ui/icon.tsx';

const KEY = 'countersign-theme';
// A saved file may be opened in a sandbox, where touching storage throws.
const storage = snapshot ? undefined : localStorage;
const prefersDark = matchMedia('(prefers-color-scheme: dark)');

function watchSystem(onChange: () => void) {
  prefersDark.addEventListener('change', onChange);
  return () => prefersDark.removeEventListener('change', onChange);
}

/** Switching back to the system's theme forgets the choice, so the app follows the system again. */
export function ThemeToggle() {
  const system = useSyncExternalStore(watchSystem, () => (prefersDark.matches ? 'dark' : 'light'));
  const [chosen, setChosen] = useState(() => storage?.getItem(KEY));
  const theme = chosen ?? system;
  const other = theme === 'dark' ? 'light' : 'dark';

  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);

  const toggle = () => {
    if (other === system) storage?.removeItem(KEY);
    else storage?.setItem(KEY, other);
    setChosen(other === system ? null : other);
  };
  const label = `Use the ${other} theme`;
  return (
    <button type="button" className="button quiet" onClick={toggle} aria-label={label} title={label}>
      <Icon name={other === 'dark' ? 'moon' : 'sun'} />
    </button>
  );
}
