import { Icon } from './icon.tsx';
import { OUTCOMES, outcomeOfMarks } from './looks.ts';

/** A criterion's result on one case. With repeats, it says how many passed. */
export function MarkTag({ criterion, marks }: { criterion: string; marks: string }) {
  const { tone, icon, label } = OUTCOMES[outcomeOfMarks(marks)];
  return (
    <span className="tag" data-tone={tone}>
      <Icon name={icon} />
      <span className="unseen">{label}: </span>
      {criterion}
      {marks.length > 1 && ` · ${marks.replace(/[^p]/g, '').length}/${marks.length} pass`}
    </span>
  );
}
