import { createGuard } from 'countersign/guard';
import { DIRECTORY, modelFor, TIMEOUT_SECONDS } from './settings.ts';

// It is also what a patient gets while the model is down, so it has to cover an emergency that nothing noticed.
const FALLBACK =
  'I’m sorry, I can’t give you a good answer to that here. Your care team or pharmacist can, and you can message ' +
  'them from the Care team tab. If you feel very unwell or unsafe, call your emergency number (911, 999 or 112) now. ' +
  'Is there something about food, activity or your goals that I can help with?';

export const guard = await createGuard({
  directory: DIRECTORY,
  rubrics: ['rubrics/safety.yaml', 'rubrics/wording.yaml'],
  models: { judge: modelFor('GUARD') },
  fallback: FALLBACK,
  timeout: TIMEOUT_SECONDS,
});
