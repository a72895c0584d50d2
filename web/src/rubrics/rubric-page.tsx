import { useQuery } from '@tanstack/react-query';
import { useSearch } from '@tanstack/react-router';
import { useState } from 'react';
import type { PlainRubric } from '../../../src/signoff/authoring/read-rubric.ts';
import type { RubricStanding } from '../../../src/signoff/rubric-standing.ts';
import { apiQuery } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { Named } from '../shell/named.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { ReviewerName } from '../shell/reviewer-name.tsx';
import { Banner } from '../ui/banner.tsx';
import { Prose } from '../ui/prose.tsx';
import { CriteriaPanel, type Editing } from './criteria-panel.tsx';
import { FindingsPanel } from './findings-panel.tsx';
import { SignaturePanel } from './signature-panel.tsx';
import { lastAct, standingWords } from './standing-words.ts';
import { useCommitNote } from './use-commit-note.tsx';

export function RubricPage() {
  const { name } = useSearch({ from: '/rubrics/rubric' });
  // The rubric must not change unnoticed under someone who has read it, and is about to sign.
  const query = useQuery({
    ...apiQuery('rubric', { rubric: name }),
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    gcTime: 0,
  });
  return (
    <Named>
      {(reviewer) => (
        <Loaded query={query}>{(rubric) => <Rubric key={name} rubric={rubric} reviewer={reviewer} />}</Loaded>
      )}
    </Named>
  );
}

function Rubric({ rubric, reviewer }: { rubric: PlainRubric; reviewer: string }) {
  const { standing, description } = rubric;
  const { tell, note } = useCommitNote();
  const [editing, setEditing] = useState<Editing>();
  return (
    <div className="sections column">
      <PageHeader title={standing.rubric} back={{ label: 'Rubrics', link: { to: '/rubrics' } }}>
        {description && <span>{description}</span>}
        <ReviewerName />
      </PageHeader>
      {note}
      <Standing standing={standing} />
      <CriteriaPanel
        editing={editing}
        setEditing={setEditing}
        rubric={rubric}
        reviewer={reviewer}
        tell={tell}
      />
      <FindingsPanel rubric={standing.rubric} reviewer={reviewer} tell={tell} />
      {/* A signature covers the saved rubric, which an open editor hides. */}
      {standing.signoff !== null && editing && (
        <p className="muted">Save or cancel your edit before you sign.</p>
      )}
      {standing.signoff !== null && !editing && <SignaturePanel rubric={rubric} tell={tell} />}
    </div>
  );
}

function Standing({ standing }: { standing: RubricStanding }) {
  const words = standingWords(standing);
  const changes =
    'edits' in standing ? [...standing.obstacles, ...standing.edits.map(({ text }) => text)] : [];
  return (
    <section className="panel" aria-label="Standing">
      <Banner look={words}>
        <h2>{words.label}</h2>
        <p>{words.meaning}</p>
      </Banner>
      {standing.status !== 'unsigned' && (
        <div className="stack entry">
          <p className="text">
            {lastAct(standing)}: “
            {'signature' in standing ? standing.signature.meaning : standing.withdrawal.reason}”
          </p>
          {changes.length > 0 && (
            <>
              <h3>What has changed since</h3>
              <ul className="bullets">
                {changes.map((change) => (
                  <li key={change}>
                    <Prose>{change}</Prose>
                  </li>
                ))}
              </ul>
            </>
          )}
        </div>
      )}
    </section>
  );
}
