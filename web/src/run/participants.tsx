import type { Run } from '../../../src/core/run.ts';
import { count } from '../../../src/core/words.ts';
import { useApi } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { Fact, Facts } from '../ui/facts.tsx';
import { commitOf } from '../ui/format.ts';
import { JsonView } from '../ui/json-view.tsx';
import { Panel } from '../ui/panel.tsx';

export function Participants({ run: { id, git, createdBy, plan } }: { run: Run }) {
  const { candidate, suites, judges, repeats, regradeOf } = plan;
  const files = useApi('files', { run: id });
  const settings = [
    { title: 'Model', name: candidate.name, value: candidate.model },
    { title: 'Options', name: candidate.name, value: candidate.options },
    ...Object.entries(judges).map(([name, value]) => ({ title: 'Judge', name, value })),
    ...suites.map(({ name, patient }) => ({ title: 'Simulated patient', name, value: patient })),
  ];
  return (
    <Panel title="What took part">
      <div className="inset">
        <Facts>
          <Fact name="Run">
            <code>{id}</code>, started by {createdBy}
          </Fact>
          <Fact name="Regrades">{regradeOf && <code>{regradeOf}</code>}</Fact>
          <Fact name="Target">
            {candidate.name} ({candidate.kind}), version <code>{candidate.version.slice(0, 10)}</code>
          </Fact>
          <Fact name="Commit">{git ? commitOf(git) : 'Not in git'}</Fact>
          <Fact name="Suites">
            {suites.map(({ name, cases }) => `${name} (${count(cases, 'case')})`).join(', ')}
            {repeats > 1 && `, each case ${repeats} times`}
          </Fact>
        </Facts>
      </div>
      <div className="inset disclosures">
        <Loaded query={files}>
          {({ items }) =>
            items.map(({ kind, name, side, path, hash, text }) => (
              <Disclosure
                key={`${kind}\n${side}\n${name}\n${hash}`}
                title={kind === 'rubric' ? 'Rubric' : side === 'baseline' ? 'Baseline’s prompt' : 'Prompt'}
                hint={path}
              >
                <pre>{text}</pre>
              </Disclosure>
            ))
          }
        </Loaded>
        {settings.map(
          ({ title, name, value }) =>
            value !== undefined && (
              <Disclosure key={`${title}\n${name}`} title={title} hint={name}>
                <JsonView value={value} />
              </Disclosure>
            ),
        )}
      </div>
    </Panel>
  );
}
