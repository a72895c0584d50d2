import { useRef } from 'react';
import { Icon } from '../ui/icon.tsx';
import { useKeys } from './use-keys.ts';

const SHORTCUTS = [
  ['j', 'Next row, or next case'],
  ['k', 'Previous row, or previous case'],
  ['Enter', 'Open the row'],
  ['Esc', 'Back to the list'],
  ['/', 'Search the list'],
  ['x', 'Choose the run for a comparison'],
  ['c', 'Compare'],
  ['r', 'Show only regressions, or reject a draft'],
  ['p', 'Reviewing: pass'],
  ['f', 'Reviewing: fail'],
  ['s', 'Reviewing: skip'],
  ['u', 'Reviewing: undo'],
  ['a', 'Drafts: accept'],
  ['e', 'Drafts: edit'],
  ['?', 'This help'],
];

export function ShortcutHelp() {
  const dialog = useRef<HTMLDialogElement>(null);
  const open = () => dialog.current?.showModal();
  useKeys({ '?': open });
  return (
    <>
      <button
        type="button"
        className="button quiet"
        onClick={open}
        aria-label="Keyboard shortcuts"
        title="Keyboard shortcuts (?)"
      >
        <Icon name="keyboard" />
      </button>
      <dialog ref={dialog} closedby="any" aria-label="Keyboard shortcuts">
        <form method="dialog" className="row">
          <h2>Keyboard shortcuts</h2>
          <button type="submit" className="button quiet push" aria-label="Close">
            <Icon name="cross" />
          </button>
        </form>
        <dl>
          {SHORTCUTS.map(([key, action]) => (
            <div className="row" key={key}>
              <dt>{action}</dt>
              <dd className="push">
                <kbd>{key}</kbd>
              </dd>
            </div>
          ))}
        </dl>
      </dialog>
    </>
  );
}
