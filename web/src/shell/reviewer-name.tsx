import { useMe } from '../accounts/use-me.ts';
import { useReviewer } from './use-reviewer.ts';

export function ReviewerName() {
  const { reviewer, setReviewer } = useReviewer();
  if (useMe().person) return null;
  return (
    <span>
      Working as {reviewer}{' '}
      <button type="button" className="link plain-button" onClick={() => setReviewer('')}>
        Not you?
      </button>
    </span>
  );
}
