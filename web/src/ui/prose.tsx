/** One of our own messages, in which backticks mark a command. Never for a case's or a model's text. */
export function Prose({ children }: { children: string }) {
  return [...children.matchAll(/`([^`]+)`|[^`]+|`/g)].map(({ 0: text, 1: code, index }) =>
    code ? (
      <code className="inline" key={index}>
        {code}
      </code>
    ) : (
      text
    ),
  );
}
