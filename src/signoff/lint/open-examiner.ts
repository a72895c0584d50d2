import { UnavailableError } from '../../core/errors.ts';
import { contentHash } from '../../core/hash.ts';
import type { Spent } from '../../core/run.ts';
import type { Usage } from '../../core/transcript.ts';
import { ask, noImages } from '../../grading/ask.ts';
import { charge as chargeUsage } from '../../runs/allowance.ts';
import { cacheScopeOf } from '../../runs/model-address.ts';
import { type OpenCriterion, openCriterion } from '../../runs/open-criterion.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { writerModel } from '../../runs/writer-model.ts';
import { withCache } from '../../store/with-cache.ts';
import type { Linted } from './linted.ts';
import type { Examiner } from './trial.ts';

/** The writer and the real graders, cached and counted. `writer` and `judgeOf` identify their models. */
export function openExaminer(workspace: Workspace, asked: string | undefined) {
  const { project, store, models, signal } = workspace;
  const { model, cacheScope } = writerModel(workspace, asked);
  const spent: Spent = { calls: 0, tokens: 0, cost: 0, unpriced: false };
  const opened = new Map<Linted, Promise<OpenCriterion>>();

  function charge(calls: number, usage: Usage | undefined): void {
    spent.calls += calls;
    if (usage) chargeUsage(spent, usage);
  }

  const examiner: Examiner = {
    async ask(question) {
      const answer = await withCache(store, { scope: cacheScope, owner: null }, (cache) =>
        ask(model, question, { signal, cache }),
      );
      charge(answer.calls, answer.usage);
      if ('problem' in answer) throw new UnavailableError(answer.problem);
      return answer.value;
    },
    async grade(criterion, transcript, { facts }) {
      const opening = opened.get(criterion) ?? openCriterion(workspace, criterion);
      opened.set(criterion, opening);
      const { grader, cacheScope: scope } = await opening;
      const { outcome, critique, judge, usage } = await withCache(store, { scope, owner: null }, (cache) =>
        grader.grade(transcript, facts ? { context: facts } : {}, { signal, cache, readImage: noImages }),
      );
      charge(judge && !judge.cached ? 1 : 0, usage);
      if (outcome === 'error') throw new UnavailableError(critique);
      return { outcome, critique };
    },
  };

  return {
    examiner,
    spent,
    writer: contentHash('lint-writer/1', [model.identity, cacheScope]),
    judgeOf: ({ spec, place }: Linted) =>
      'judge' in spec ? [models.get(spec.model, place).identity, cacheScopeOf(project, spec.model)] : null,
  };
}
