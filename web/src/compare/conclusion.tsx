import { useNavigate } from '@tanstack/react-router';
import type { Assessment, Comparison } from '../../../src/core/comparison.ts';
import { count } from '../../../src/core/words.ts';
import { useKeys } from '../shell/use-keys.ts';
import { Badge, type Look } from '../ui/badge.tsx';
import { Banner } from '../ui/banner.tsx';
import { Prose } from '../ui/prose.tsx';
import { revealList, ViewLink } from '../ui/view-link.tsx';

const REGRESSIONS = {
  show: 'regressions',
  suite: undefined,
  category: undefined,
  criterion: undefined,
} as const;

export function Conclusion({ comparison }: { comparison: Comparison }) {
  const navigate = useNavigate({ from: '/compare' });
  const regressions = comparison.flipped.worse.total;
  useKeys({
    r: () =>
      navigate({ search: (view) => ({ ...view, ...REGRESSIONS, page: undefined }), resetScroll: false }).then(
        revealList,
      ),
  });
  return (
    <section className="panel" aria-label="Conclusion">
      <Banner look={conclusionLook(comparison)}>
        <h2 className="conclusion">{comparison.conclusion}</h2>
        {regressions > 0 && (
          <ViewLink className="button primary push" change={REGRESSIONS} onClick={revealList}>
            Show {count(regressions, 'regression')}
          </ViewLink>
        )}
      </Banner>
      <ul className="reasons">
        {comparison.assessments.map((assessment, index) => (
          <li key={comparison.columns[index + 1]?.reference}>
            <Badge look={lookOf(assessment)} />
            <p>
              <Prose>{assessment.summary}</Prose>
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
}

function conclusionLook({ winner, conclusive, assessments }: Comparison): Omit<Look, 'label'> {
  if (winner) return { tone: 'active', icon: 'up' };
  if (assessments.every(({ held }) => held === false)) return { tone: 'bad', icon: 'down' };
  return conclusive ? { tone: 'plain', icon: 'dash' } : { tone: 'unsure', icon: 'question' };
}

function lookOf({ held, optimizing }: Assessment): Look {
  if (held === false || optimizing === 'worse') return { tone: 'bad', icon: 'down', label: 'Slipped' };
  if (held === null) return { tone: 'unsure', icon: 'question', label: 'Unknown' };
  return optimizing === 'better'
    ? { tone: 'good', icon: 'up', label: 'Rose' }
    : { tone: 'plain', icon: 'dash', label: 'Held' };
}
