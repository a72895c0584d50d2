import type { Caller } from '../../core/roles.ts';
import type { Finding } from '../../signoff/lint/finding.ts';
import { reviewerNamed } from '../../store/reviewers.ts';
import type { rubricRoutes } from '../api/rubric-routes.ts';
import type { Handlers } from '../api/types.ts';

const nameOf = (caller: Caller) => (caller.kind === 'owner' ? undefined : caller.name);
const underOwnName = <Details extends { name: string }>(details: Details, caller: Caller) => ({
  ...details,
  name: nameOf(caller) ?? details.name,
});

export const rubricHandlers: Handlers<typeof rubricRoutes> = {
  async rubrics(workspace) {
    const { rubricStanding } = await import('../../signoff/rubric-standing.ts');
    const { rubrics, problems } = await rubricStanding(workspace);
    return { items: rubrics, problems: problems.map(({ message, remedy }) => ({ message, remedy })) };
  },
  async rubric(workspace, { rubric }) {
    const { readRubric } = await import('../../signoff/authoring/read-rubric.ts');
    return readRubric(workspace, rubric);
  },
  async rubricFindings(workspace, { rubric }) {
    const { openFindings } = await import('../../signoff/lint/open-findings.ts');
    const { findings, accepted, unexamined, gaps } = await openFindings(workspace);
    const concerns = ({ criteria }: Finding) => criteria.some((each) => each.rubric === rubric);
    return {
      findings: findings.filter(concerns),
      accepted: accepted.filter(concerns),
      unexamined: unexamined.filter((key) => key.startsWith(`${rubric}/`)),
      gaps,
    };
  },
  async acceptFinding(workspace, { reviewer, ...request }) {
    const { acceptFinding } = await import('../../signoff/lint/accept-finding.ts');
    return acceptFinding(workspace, { ...request, by: await reviewerNamed(workspace.store, reviewer) });
  },
  async criterionSamples(workspace, request) {
    const { criterionSamples } = await import('../../signoff/authoring/try-criterion.ts');
    const reviewer = await reviewerNamed(workspace.store, request.reviewer);
    return { samples: await criterionSamples(workspace, { ...request, reviewer }) };
  },
  async tryCriterion(workspace, request) {
    const { tryCriterion } = await import('../../signoff/authoring/try-criterion.ts');
    const reviewer = await reviewerNamed(workspace.store, request.reviewer);
    return { samples: await tryCriterion(workspace, { ...request, reviewer }) };
  },
  async saveCriterion(workspace, { reviewer, ...edit }) {
    const { saveEdit } = await import('../../signoff/authoring/edit-rubric.ts');
    return saveEdit(workspace, edit, await reviewerNamed(workspace.store, reviewer));
  },
  async signingDesk(workspace) {
    const { signingDesk } = await import('../../signoff/signing-desk.ts');
    return signingDesk(workspace);
  },
  async beginEnrolment(workspace, details, caller) {
    const { beginEnrolment } = await import('../../signoff/applicants.ts');
    return beginEnrolment(workspace, underOwnName(details, caller));
  },
  async enrol(workspace, request, caller) {
    const { enrol } = await import('../../signoff/applicants.ts');
    return { id: (await enrol(workspace, underOwnName(request, caller))).id };
  },
  async dropApplicant(workspace, { publicKey }) {
    const { dropApplicant } = await import('../../signoff/applicants.ts');
    await dropApplicant(workspace, publicKey);
    return {};
  },
  async prepareAct(workspace, { act }, caller) {
    const { promptFor } = await import('../../signoff/sign-remotely.ts');
    return promptFor(workspace, act, nameOf(caller));
  },
  async recordAct(workspace, { sealed, proof }, caller) {
    const { recordAnswer } = await import('../../signoff/sign-remotely.ts');
    return { hash: (await recordAnswer(workspace, sealed, proof, nameOf(caller))).hash };
  },
};
