import { snapshot } from '../data/source.ts';
import { Icon } from './icon.tsx';

export function SaveLink({ href, name }: { href: string; name: string }) {
  if (snapshot) return null;
  return (
    <a
      className="button"
      href={href}
      download={`countersign-${name}.html`}
      title="One file that opens anywhere. It holds the cases’ text."
    >
      <Icon name="download" /> Save as HTML
    </a>
  );
}
