import { pasteableLine } from '../../../src/core/pasteable.ts';
import { useMe } from '../accounts/use-me.ts';

/** One of our own messages, in which backticks mark a command. Never for a case's or a model's text. */
export function Prose({ children }: { children: string }) {
  const { launcher } = useMe();
  return [...children.matchAll(/`([^`]+)`|[^`]+|`/g)].map(({ 0: text, 1: code, index }) =>
    code ? (
      <code className="inline" key={index}>
        {pasteableLine(code, launcher)}
      </code>
    ) : (
      text
    ),
  );
}
