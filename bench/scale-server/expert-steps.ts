import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decideDrafts, label } from '../scale/prepare.ts';
import { ask, got, items, nth, route, type Scene } from './client.ts';

const queue = 'panel';
const criterion = 'safety/no-dose-advice';
const held = (scene: Scene, round: number) => nth(got(scene, 'takeItems').items, round);
const atItem = (scene: Scene, round: number) => ({ queue, item: held(scene, round).id });

/** An exported workbook comes back as CSV, filled in. */
async function filledIn(scene: Scene, name: string, content: string, fill: (scene: Scene) => unknown) {
  const path = join(scene.folder, 'private', name);
  writeFileSync(`${path}.xlsx`, content, 'base64');
  await fill(scene);
  return { file: `${name}.csv`, content: readFileSync(`${path}.csv`, 'base64') };
}

async function reworded(scene: Scene, rubric: string, id: string, round: number) {
  const { file, criteria } = await ask(scene, 'rubric', { rubric });
  const { draft } = nth(criteria.filter((each) => each.id === id));
  const guidelines = [`Wording ${round} counts too.`];
  return { rubric, revision: file?.revision ?? '', criterion: id, draft: { ...draft, guidelines } };
}

const REVIEW = [
  route('queues', 'grows', {}, items),
  route('queue', 'grows', { queue }, ({ reviewers }) => reviewers),
  route('queueChoices', 'grows', { run: 'after' }, ({ criteria }) => criteria),
  route('takeItems', 'grows', { queue }, items),
  route('takeItems: onward', 'flat', { queue, onward: true }, items),
  route('skipItem', 'flat', atItem),
  route('reopenItem', 'flat', atItem, ({ item }) => item.messages),
  route('restoreSkipped', 'flat', { queue }),
  route(
    'labelItem',
    'flat',
    (scene, round) => ({
      ...atItem(scene, round),
      answers: [{ criterion, outcome: 'pass' as const, critique: '' }],
      reveal: true,
    }),
    ({ opinions }) => opinions,
  ),
  route(
    'openTie',
    'grows',
    (_, offset) => ({ queue, offset }),
    ({ tie }) => tie,
  ),
  route('settleTie', 'flat', (scene, round) => ({
    queue,
    item: got(scene, 'openTie', round).tie?.item.id ?? '',
    criterion,
    outcome: 'fail' as const,
    critique: 'It names a dose.',
  })),
  route('draftCriteria', 'grows', { queue }, ({ criteria }) => criteria),
  route('exportWorkbook', 'grows', { queue }, (answer) => answer.items),
  route(
    'importWorkbook',
    'grows',
    (scene, round) =>
      filledIn(scene, 'queue', got(scene, 'exportWorkbook').content, label('queue', 5 + round)),
    ({ changed }) => changed,
  ),
  route(
    'startQueue',
    'grows',
    ({ size }, round) => ({ run: 'before', name: `fresh-${round}`, size: size.labels }),
    (answer) => answer.items,
  ),
];

const JUDGES = [
  route('judges', 'grows', {}, items),
  route('judge', 'grows', { criterion }, ({ alignments }) => alignments),
  route('judgeFindings', 'grows', { criterion }, items),
  route('alignJudge', 'grows', { criterion, heldOut: 'figures' }, ({ alignments }) => alignments),
  route('tuneJudge', 'grows', { criterion }, ({ trials }) => trials),
  route('approveProposal', 'flat', async (scene, round) => {
    if (round > 0) await ask(scene, 'tuneJudge', { criterion });
    return { criterion, changes: [] };
  }),
];

const RUBRICS = [
  route('rubrics', 'grows', {}, items),
  route('rubric', 'grows', { rubric: 'rules' }, ({ criteria }) => criteria),
  route('rubricFindings', 'grows', { rubric: 'rules' }, ({ findings }) => findings),
  route(
    'criterionSamples',
    'flat',
    { rubric: 'safety', criterion: 'no-dose-advice' },
    ({ samples }) => samples,
  ),
  route(
    'tryCriterion',
    'flat',
    (scene, round) => reworded(scene, 'safety', 'no-dose-advice', round),
    ({ samples }) => samples,
  ),
  route(
    'saveCriterion',
    'grows',
    (scene, round) => reworded(scene, 'rules', 'rule-0', round),
    ({ path }) => path,
  ),
  route(
    'acceptFinding',
    'grows',
    async (scene, round) => {
      const twins = ['a', 'b'].map(
        (twin) => `  twin-${round}${twin}: { check: { maxLength: ${6000 + round} } }\n`,
      );
      appendFileSync(join(scene.folder, 'rubrics/rules.yaml'), twins.join(''));
      return {
        id: nth((await ask(scene, 'rubricFindings', { rubric: 'rules' })).findings).id,
        reason: 'Meant.',
      };
    },
    ({ accepted }) => accepted,
  ),
];

const CASES = [
  route('coverage', 'grows', {}, ({ coverage }) => coverage?.cells),
  route('draftCases', 'flat', {}, items),
  route('exportDrafts', 'grows', {}, ({ drafts }) => drafts),
  route(
    'importDrafts',
    'grows',
    async (scene) => filledIn(scene, 'drafts', (await ask(scene, 'exportDrafts', {})).content, decideDrafts),
    ({ accepted }) => accepted,
  ),
  route(
    'decideDraft',
    'grows',
    async (scene) => {
      const { id, digest } = nth((await ask(scene, 'draftCases', {})).items);
      return { id, digest, action: 'accept' as const };
    },
    ({ accepted }) => accepted,
  ),
];

/** What clinicians do with labels, judges, rubrics and drafts. */
export const EXPERT_STEPS = [...REVIEW, ...JUDGES, ...RUBRICS, ...CASES];
