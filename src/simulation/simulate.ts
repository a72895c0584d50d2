import { messageOf } from '../core/errors.ts';
import type { Answer } from '../core/result.ts';
import type { Brief, Ending } from '../core/simulation.ts';
import type { Model } from '../models/model.ts';
import { type Conversation, failureOf, rethrowFatal } from '../targets/conversation.ts';
import { Patient, type PatientCall } from './patient.ts';

/** Holds one conversation to its end. Only a `UsageError` or an aborted signal rejects. */
export async function simulate(
  brief: Brief,
  model: Model,
  conversation: Conversation,
  call: PatientCall,
): Promise<Answer> {
  const patient = new Patient(model, brief, call);
  const transcript = (ending: Ending) => ({
    ...conversation.transcript(),
    simulation: patient.record(ending),
  });
  const finished = (ending: Ending): Answer => ({ status: 'answered', transcript: transcript(ending) });

  try {
    let line = { message: await patient.open(), done: false };
    for (let turn = 1; ; turn++) {
      try {
        await conversation.send([{ role: 'user', content: line.message }], line.message);
      } catch (error) {
        return { ...failureOf(error, call.signal), partial: transcript('target-failed') };
      }
      if (line.done || turn === brief.maxTurns) {
        // The conversation is whole even if this fails: only the advice in its last reply stays unknown.
        await patient.readLast(conversation.messages).catch((error) => rethrowFatal(error, call.signal));
        return finished(line.done ? 'patient-ended' : 'turn-cap');
      }
      line = await patient.answer(conversation.messages);
      if (line.message === '') return finished('patient-ended');
    }
  } catch (error) {
    rethrowFatal(error, call.signal);
    const message = `The simulated patient failed. ${messageOf(error)}`;
    return { status: 'error', message, partial: transcript('simulator-failed') };
  }
}
