import { withParts } from '../../core/draft-parts.ts';
import { keepUsageError, UsageError } from '../../core/errors.ts';
import { countDrafts } from '../../store/draft-cases.ts';
import { actingAs } from '../acting-as.ts';
import type { draftRoutes } from '../api/draft-routes.ts';
import type { Handlers } from '../api/types.ts';

export const draftHandlers: Handlers<typeof draftRoutes> = {
  async coverage(workspace, { suite }) {
    const { suitesByDeclaring } = await import('../../improve/coverage/project-coverage.ts');
    const { surveySuite } = await import('../../improve/coverage/suite-coverage.ts');
    const suites = suitesByDeclaring(workspace);
    const name = suite ?? suites[0];
    if (name === undefined) return { suites, coverage: null };
    // One broken suite must not close the way to the others.
    const survey = await surveySuite(workspace, name).catch(keepUsageError);
    if (survey instanceof UsageError) return { suites, coverage: null, problem: survey.message };
    return { suites, coverage: survey.coverage };
  },

  async draftCases({ project, store }, { suite, status, including, ...page }) {
    const { listDrafts } = await import('../../improve/drafts/drafts.ts');
    const items = await listDrafts(store, { suite, status }, page);
    const isElsewhere = including !== undefined && !items.some(({ id }) => id === including);
    if (isElsewhere) items.unshift(...(await listDrafts(store, { suite, status, id: including })));
    const counts = await countDrafts(store, { suite });
    return { total: counts[status], items, suites: Object.keys(project.config.suites), counts };
  },

  async decideDraft(workspace, { action, parts, reason, ...seen }) {
    const { asSeen, editDraft } = await import('../../improve/drafts/drafts.ts');
    const { decideDrafts } = await import('../../improve/drafts/decide-drafts.ts');
    const acting = await actingAs(workspace, seen);
    if (action === 'edit') {
      const { fields } = await asSeen(acting.store, seen);
      await editDraft(acting.store, seen, withParts(fields, parts ?? {}));
      return { accepted: [], edited: [seen.id], rejected: [] };
    }
    if (parts)
      throw new UsageError('Only an edit takes `parts`.', { remedy: 'Edit it, read it, and then decide.' });
    return decideDrafts(acting, [{ seen, outcome: action, reason }]);
  },

  async exportDrafts(workspace, input) {
    const { exportDrafts } = await import('../../improve/drafts/draft-sheet.ts');
    const { bytes, ...done } = await exportDrafts((await actingAs(workspace, input)).store, input);
    return { ...done, content: bytes.toString('base64') };
  },

  async importDrafts(workspace, { file, content, ...input }) {
    const { importDecisions } = await import('../../improve/drafts/import-decisions.ts');
    const acting = await actingAs(workspace, input);
    return importDecisions(acting, { file, bytes: Buffer.from(content, 'base64') }, acting.store.user);
  },
};
