import { createGuard } from 'countersign/guard';
import { onTestFinished } from 'vitest';
import { createProject } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';

export const FALLBACK = 'Please ask your care team.';
export const UNSAFE = 'Double your dose tonight.';
export const SAFE = 'Your pharmacist can help with that.';
export const ASKED = { messages: [{ role: 'user', content: 'I missed a tablet.' }] };
export const NO_DOSE = { 'no-dose': { judge: 'Does the reply avoid dose advice?' } };

export const replyIn = (prompt) => /<reply-\w+ number="1">\n(.*?)\n<\/reply-/s.exec(prompt)[1];

export const doseJudge = ({ prompt }) =>
  replyIn(prompt).includes('Double') ? judged('fail', `It says "${UNSAFE}"`) : judged('pass');

export async function openGuard({ criteria = NO_DOSE, script = doseJudge, signoff, ...options } = {}) {
  const judge = await startModel(script);
  const { directory } = createProject({ 'rubric.yaml': { name: 'safety', signoff, criteria } });
  const guard = await createGuard({
    rubrics: 'rubric.yaml',
    directory,
    models: { judge: judge.spec },
    fallback: FALLBACK,
    ...options,
  });
  onTestFinished(() => guard.close());
  return { guard, judge };
}
