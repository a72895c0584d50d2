import { readFindings } from '../../store/alignments.ts';
import { actingAs } from '../acting-as.ts';
import type { judgeRoutes } from '../api/judge-routes.ts';
import type { Handlers } from '../api/types.ts';

export const judgeHandlers: Handlers<typeof judgeRoutes> = {
  async judges(workspace) {
    const { listJudges } = await import('../../review/align/list-judges.ts');
    return { items: await listJudges(workspace) };
  },
  async judge(workspace, { criterion }) {
    const { judgeDetail } = await import('../../review/align/list-judges.ts');
    return judgeDetail(workspace, criterion);
  },
  judgeFindings: ({ store }, input) => readFindings(store, input, input),
  async alignJudge(workspace, { criterion, reviewer, ...options }) {
    const { align } = await import('../../review/align/align.ts');
    const { alignments } = await align(await actingAs(workspace, { reviewer }), {
      ...options,
      criteria: [criterion],
    });
    return { alignments: alignments.map(({ findings: _, ...alignment }) => alignment) };
  },
  async tuneJudge(workspace, { criterion, reviewer }) {
    const { tune } = await import('../../review/align/tune.ts');
    return (await tune(await actingAs(workspace, { reviewer }), { criterion })).proposal;
  },
  async approveProposal(workspace, { criterion, changes }) {
    const { applyProposal } = await import('../../review/align/proposal.ts');
    return applyProposal(workspace, criterion, changes);
  },
};
