import { getRouteApi, Link } from '@tanstack/react-router';
import { useState } from 'react';
import { NO_SEGMENT } from '../../../src/core/case.ts';
import {
  type CoverageCell,
  cellName,
  gapsText,
  limitText,
  needsText,
  type SuiteCoverage,
} from '../../../src/core/coverage.ts';
import { count, percent, shellWord } from '../../../src/core/words.ts';
import { useApi } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { Command } from '../ui/command.tsx';
import { Select } from '../ui/filters.tsx';
import { Notice } from '../ui/notice.tsx';
import { Panel } from '../ui/panel.tsx';
import { Prose } from '../ui/prose.tsx';
import { CasesHeader } from './cases-header.tsx';
import { CellList, CoverageGrid } from './coverage-grid.tsx';

const route = getRouteApi('/cases');

export function CoveragePage() {
  const { suite } = route.useSearch();
  const navigate = route.useNavigate();
  const query = useApi('coverage', { suite });
  const suites = query.data?.suites ?? [];
  return (
    <>
      <CasesHeader tab="coverage">
        {suites.length > 1 && (
          <Select
            label="Suite"
            value={suite ?? suites[0]}
            options={suites}
            onChange={(chosen) => navigate({ search: { suite: chosen } })}
          />
        )}
      </CasesHeader>
      <Loaded query={query}>
        {({ coverage, problem }) =>
          coverage ? (
            <Coverage key={coverage.suite} coverage={coverage} />
          ) : (
            <Notice title={problem ? 'This suite cannot be counted' : 'There is no suite yet'}>
              <p>
                <Prose>{problem ?? 'Ask an engineer to add one to the configuration.'}</Prose>
              </p>
            </Notice>
          )
        }
      </Loaded>
    </>
  );
}

function Coverage({ coverage }: { coverage: SuiteCoverage }) {
  const { suite, cases, declared, dimensions, cells, edgeCases, categories, undeclared } = coverage;
  const [name, choose] = useState<string>();
  const chosen = cells.find((cell) => cellName(cell) === name);
  return (
    <div className="with-aside">
      <div className="sections">
        <Panel title={suite} hint={`${count(cases, 'case')}. ${gapsText(coverage)}`}>
          {dimensions.length > 1 ? (
            <CoverageGrid coverage={coverage} chosen={chosen} onChoose={choose} />
          ) : (
            <CellList heading={dimensions[0]?.name ?? ''} cells={cells} />
          )}
          {!declared && (
            <p className="footnote muted">
              This suite declares no personas, features or scenarios. An engineer can add them under{' '}
              <code className="inline">coverage</code>.
            </p>
          )}
        </Panel>
        {edgeCases.length > 0 && (
          <Panel title="Edge cases" hint="Counted once for the suite">
            <CellList heading="edge case" cells={edgeCases} />
          </Panel>
        )}
        {categories.length > 0 && (
          <Panel title="By category" hint="A release must keep its floors in each of these">
            <CellList heading="category" cells={categories} />
          </Panel>
        )}
      </div>
      <div className="sections">
        <Gap coverage={coverage} cell={chosen} />
        {undeclared.length > 0 && (
          <Panel title="Not declared" hint="These cases are outside the grid">
            <ul className="stack inset">
              {undeclared.slice(0, MOST_UNDECLARED).map(({ segment, value, cases: own }) => (
                <li key={segment + value} className="text">
                  {value === NO_SEGMENT ? `No ${segment}` : `${segment} “${value}”`}{' '}
                  <span className="muted">{count(own, 'case')}</span>
                </li>
              ))}
              {undeclared.length > MOST_UNDECLARED && <li>and {undeclared.length - MOST_UNDECLARED} more</li>}
            </ul>
          </Panel>
        )}
      </div>
    </div>
  );
}

const MOST_UNDECLARED = 30;

/** What one combination needs or, until one is chosen, the suite. */
function Gap({ coverage, cell }: { coverage: SuiteCoverage; cell?: CoverageCell }) {
  const { suite, cells, edgeCases } = coverage;
  const among = cell ? [cell] : [...cells, ...edgeCases];
  const drafts = among.reduce((sum, each) => sum + each.drafts, 0);
  const where = Object.entries(cell?.segments ?? {}).map(
    ([name, value]) => ` --where ${name}=${shellWord(value)}`,
  );
  const lines = cell
    ? [
        `It has ${count(cell.cases, 'case')}${cell.missing > 0 ? ` and needs ${cell.missing} more` : ''}.`,
        limitText(cell),
        ...(cell.supports > 0 ? [`Today it could show a floor of ${percent(cell.supports)} at most.`] : []),
      ]
    : needsText(coverage);
  return (
    <Panel title={cell ? cellName(cell) : 'What it takes'}>
      <div className="stack inset" aria-live="polite">
        {lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
        {drafts > 0 && (
          <Link to="/cases/drafts" search={{ suite }} className="link">
            {count(drafts, 'draft waits', 'drafts wait')} for a decision
          </Link>
        )}
        {among.some((each) => each.missing > each.drafts) && (
          <>
            <p className="muted">With a model in the configuration, an engineer can have drafts written:</p>
            <Command>{`countersign generate --suite ${shellWord(suite)}${where.join('')}`}</Command>
          </>
        )}
      </div>
    </Panel>
  );
}
