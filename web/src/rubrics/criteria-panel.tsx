import { count } from '../../../src/core/words.ts';
import type { PlainCriterion, PlainRubric } from '../../../src/signoff/authoring/read-rubric.ts';
import { useMe } from '../accounts/use-me.ts';
import { useApi } from '../data/use-api.ts';
import { Guidelines } from '../review/guidelines.tsx';
import { Panel } from '../ui/panel.tsx';
import { CriterionCard } from './criterion-card.tsx';
import { CriterionEditor } from './criterion-editor.tsx';
import type { Tell } from './use-commit-note.tsx';

/** The revision is the one on screen when the editor opened, whatever has loaded since. */
export type Editing = { revision: string; criterion?: PlainCriterion };

interface Props {
  rubric: PlainRubric;
  reviewer: string;
  editing: Editing | undefined;
  setEditing(editing: Editing | undefined): void;
  tell: Tell;
}

export function CriteriaPanel({ rubric, reviewer, editing, setEditing, tell }: Props) {
  const { standing, criteria, guidelines, file } = rubric;
  const judges = useApi('judges', {}).data?.items;
  const canEdit = useMe().may('saveCriterion');
  const opener = (criterion?: PlainCriterion) =>
    canEdit && file && !editing ? () => setEditing({ revision: file.revision, criterion }) : undefined;
  const editor = editing && (
    <CriterionEditor
      key="editor"
      {...editing}
      rubric={standing.rubric}
      guards={file?.guards ?? []}
      reviewer={reviewer}
      onClose={() => setEditing(undefined)}
      onSaved={tell}
    />
  );
  const add = canEdit && file && (
    <button type="button" className="button" disabled={!opener()} onClick={opener()}>
      Add a criterion
    </button>
  );
  const edited = 'edits' in standing ? standing.edits.map(({ criterion }) => criterion) : [];
  return (
    <Panel title={count(criteria.length, 'criterion', 'criteria')} actions={add}>
      {guidelines.length > 0 && (
        <div className="inset">
          <p>The AI judge of every question below is also told:</p>
          <Guidelines guidelines={guidelines} />
        </div>
      )}
      {criteria.map((criterion) =>
        criterion.id === editing?.criterion?.id ? (
          editor
        ) : (
          <CriterionCard
            key={`criterion ${criterion.id}`}
            rubric={standing.rubric}
            criterion={criterion}
            judge={judges?.find((each) => each.criterion === `${standing.rubric}/${criterion.id}`)}
            isChanged={edited.includes(criterion.id)}
            reviewer={reviewer}
            onEdit={opener(criterion)}
          />
        ),
      )}
      {!criteria.some(({ id }) => id === editing?.criterion?.id) && editor}
    </Panel>
  );
}
