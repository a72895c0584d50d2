import { useState } from 'react';
import { pasteableLine } from '../../../src/core/pasteable.ts';
import { useMe } from '../accounts/use-me.ts';
import { Icon } from './icon.tsx';

/** A line for the terminal, with a button that copies it. */
export function Command({ children }: { children: string }) {
  const line = pasteableLine(children, useMe().launcher);
  const [copied, setCopied] = useState(false);
  const copy = async () => {
    await navigator.clipboard.writeText(line);
    setCopied(true);
  };
  return (
    <div className="command">
      <code>
        {/* A line must not break inside a flag. */}
        {line.split(/( )/).map((word, index) => (word === ' ' ? word : <span key={index}>{word}</span>))}
      </code>
      {window.isSecureContext && (
        <button type="button" className="button quiet" onClick={copy} onBlur={() => setCopied(false)}>
          <Icon name={copied ? 'check' : 'copy'} />
          <span aria-live="polite">{copied ? 'Copied' : 'Copy'}</span>
        </button>
      )}
    </div>
  );
}
