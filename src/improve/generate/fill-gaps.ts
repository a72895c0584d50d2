import { keepUsageError, UsageError } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import { ask } from '../../grading/ask.ts';
import type { Model } from '../../models/model.ts';
import { openEmbedder } from '../../models/open-embedder.ts';
import type { Calls } from '../../runs/calls.ts';
import type { Workspace } from '../../runs/workspace.ts';
import type { Survey } from '../coverage/suite-coverage.ts';
import { caseOf } from '../drafts/draft-text.ts';
import { addDraft, listDrafts, newDraft } from '../drafts/drafts.ts';
import { refuseUngraded } from '../drafts/refuse-misfits.ts';
import { BySegments } from './by-segments.ts';
import type { CaseForm } from './case-form.ts';
import { sampleChooser } from './choose-samples.ts';
import { commission, type Earlier } from './commission.ts';
import { type Gap, homeOf, openGaps } from './gaps.ts';
import type { Generation, Twin } from './generation.ts';
import { KnownCases } from './near-duplicates.ts';
import type { Seeds } from './seeds.ts';

const OVER_BUDGET = 'The budget left no call to repeat an unreadable answer.';

interface Job {
  survey: Survey;
  form: CaseForm;
  seeds: Seeds;
  gaps: Gap[];
  calls: Calls;
  model: Model;
  result: Generation;
}

/** Calls for the emptiest gaps in rounds, until they are full or the budget is spent. */
export async function fillGaps(workspace: Workspace, job: Job): Promise<void> {
  const { survey, form, seeds, gaps, calls, result } = job;
  const { known, earlier } = await recall(workspace, job);
  const chooseSamples = sampleChooser(form, seeds.samples);
  const origin = { kind: 'generated', model: result.model } as const;
  let made = 0;
  let answered = 0;
  const model: Model = {
    ...job.model,
    generate(request) {
      if (made >= result.maxCalls) return Promise.reject(new Error(OVER_BUDGET));
      made++;
      return job.model.generate(request);
    },
  };

  async function usable(fields: JsonObject | undefined) {
    try {
      if (!fields)
        throw new UsageError('A case did not have the form of the suite’s own.', {
          remedy: 'A stronger model may do better.',
        });
      const draft = { suite: result.suite, origin, fields };
      const testCase = await caseOf(newDraft(draft, workspace.store.user));
      refuseUngraded(survey.suite, [testCase]);
      return [{ draft, testCase }];
    } catch (error) {
      result.problems.push(keepUsageError(error).message.replace(/generated-\w+/g, '(dropped)'));
      result.dropped.unusable++;
      return [];
    }
  }

  async function callFor(gap: Gap): Promise<void> {
    if (made >= result.maxCalls) return;
    const left = gap.wanted - gap.written;
    const { question, fieldsOf } = commission(
      survey,
      { form, seeds, chooseSamples, earlier },
      {
        segments: homeOf(gap, gaps.indexOf(gap)),
        criterion: gap.cell.limit?.criterion,
        count: Math.min(left, form.perCall),
        call: gap.calls++ + gap.cell.drafts,
      },
    );
    const asked = calls.count(await ask(model, question, { signal: workspace.signal }));
    gap.barren++;
    if ('problem' in asked) return void result.problems.push(asked.problem);
    answered++;
    const offered = (await Promise.all(asked.value.cases.map(fieldsOf).map(usable))).flat();
    const cases = offered.map(({ testCase }) => testCase);
    const twins = await known.admit(cases, 'draft', left);
    for (const [place, { draft, testCase }] of offered.slice(0, twins.length).entries()) {
      const stored = twins[place] ? undefined : await addDraft(workspace, draft);
      // One that was written before, and has been edited since, is found by its id.
      if (!stored || stored.changedBy !== undefined) {
        result.dropped[twins[place] ?? 'draft']++;
        continue;
      }
      result.drafts.push(stored.id);
      earlier.add({ case: testCase });
      gap.written++;
      gap.barren = 0;
    }
  }

  for (let open = openGaps(gaps); open.length > 0 && made < result.maxCalls; open = openGaps(gaps)) {
    await calls.map(open.slice(0, result.maxCalls - made), callFor);
    if (answered > 0) continue;
    throw new UsageError(`Model "${result.model}" wrote no case. ${result.problems[0]}`, {
      remedy: 'Check it, or choose another with --model.',
    });
  }
  calls.spent.calls = made;
}

/** All that a new case must not repeat, and the generated drafts, which the model may be shown. */
async function recall({ project, store, signal, defer }: Workspace, { survey: { suite }, seeds }: Job) {
  const embedder = project.config.embeddings && (await openEmbedder(project));
  if (embedder) defer(() => embedder.close());
  const known = new KnownCases<Twin>(embedder, signal);
  const samples = new Set(seeds.samples);
  const withheld = suite.cases.map((item) => item.case).filter((each) => !samples.has(each));
  await known.add(seeds.samples, 'existing', { private: false });
  await known.add(withheld, 'existing', { private: true });

  const earlier = new BySegments<Earlier>([]);
  for (const status of ['pending', 'rejected'] as const) {
    const drafts = await listDrafts(store, { suite: suite.name, status });
    for (const kind of ['generated', 'production']) {
      const own = drafts.filter(({ origin }) => origin.kind === kind);
      const cases = await Promise.all(own.map(caseOf));
      await known.add(cases, status === 'pending' ? 'draft' : status, { private: kind === 'production' });
      if (kind === 'production') continue;
      for (const [place, each] of cases.entries())
        earlier.add({
          case: each,
          rejected: status === 'rejected' ? { reason: own[place]?.reason } : undefined,
        });
    }
  }
  return { known, earlier };
}
