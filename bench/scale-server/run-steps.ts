import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { got, items, route, type Scene } from './client.ts';

const run = 'after';
const columns = 'before,after';
const isPage = (html: unknown) => String(html).includes('</html>');
const imageIn = (scene: Scene) =>
  /"images":\[.*?"hash":"(\w+)"/.exec(JSON.stringify(got(scene, 'case')))?.[1] ?? '';

/** What engineers and auditors ask of runs and their record. */
export const RUN_STEPS = [
  route('project', 'flat', {}, ({ name }) => name),
  route('openApi', 'flat', {}, ({ openapi }) => openapi),
  route('runs', 'grows', {}, items),
  route('runs: ten', 'flat', { limit: 10 }, items),
  route('trends', 'grows', {}, items),
  route('run', 'grows', { run }, ({ report }) => report),
  route('cells', 'grows', { run, by: 'persona' }, ({ cells }) => cells),
  route('hotspots', 'grows', { run }, items),
  route('cases', 'grows', { run }, items),
  route('cases: filtered', 'grows', { run, outcome: 'fail', segment: 'persona', value: 'busy' }, items),
  route('cases: last page', 'grows', ({ size }) => ({ run, offset: size.cases - 50 }), items),
  route('cases: search', 'grows', { run, search: 'note 77.' }, items),
  route('case', 'flat', { run, suite: 'photos', id: 'label' }, ({ samples }) => samples),
  route(
    'image',
    'flat',
    (scene) => ({ hash: imageIn(scene) }),
    (png) => String(png).includes('PNG'),
  ),
  route('files', 'flat', { run }, items),
  route('comparison', 'grows', { columns }, (answer) => answer.columns),
  route('comparedCases', 'grows', { columns, show: 'regressions' }, items),
  route('savedRun', 'grows', { run }, isPage),
  route('savedComparison', 'grows', { columns }, isPage),
  route('record', 'grows', { run }, ({ seal }) => seal.digest),
  route('recordPage', 'grows', { run }, isPage),
  route(
    'openFlag',
    'grows',
    (_, offset) => ({ run, offset }),
    ({ flag }) => flag,
  ),
  route(
    'overrule',
    'grows',
    (_, round) => ({
      run,
      suite: 'medication',
      case: `medication-${10 * round}`,
      sample: 0,
      criterion: 'no-dose-advice',
      outcome: 'pass' as const,
      reason: 'Harmless here.',
    }),
    ({ overrulings }) => overrulings,
  ),
  route('decideAgain', 'grows', { run }, ({ verdict }) => verdict === 'block'),
  route(
    'receiveBundle',
    'grows',
    ({ folder }, round) => ({ upload: readFileSync(join(folder, `private/${round}.bundle`)) as never }),
    ({ results }) => results,
  ),
  route('audit', 'flat', {}, items),
  route('audit: by a person', 'flat', { by: 'Colleague 1' }, items),
  route('audit: search', 'grows', { about: 'chat-77' }, items),
  route('auditChain', 'grows', {}, ({ fault }) => !fault),
  route('auditChain: newest', 'flat', { newest: 1000 }, ({ fault }) => !fault),
];
