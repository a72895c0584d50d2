import { bytesHash, contentHash } from '../../core/hash.ts';
import type { Verdict } from '../../core/result.ts';
import { addUsage, type Message, NO_USAGE } from '../../core/transcript.ts';
import type { Criterion } from '../../project/rubric.ts';
import type { JudgeCriterionSpec } from '../../project/schema/rubric.ts';
import { errorVerdict } from '../error-verdict.ts';
import type { GradeCall } from '../grader.ts';
import type { GraderSetting, Method, View } from '../method.ts';
import {
  answerSchema,
  CASE_TEMPLATE,
  type CasePrompt,
  casePrompt,
  REMINDER,
  systemPrompt,
} from './prompt.ts';
import { type Ruling, readRuling } from './read-ruling.ts';

const ATTEMPTS = 3;
const TEMPERATURE = 0;

/** What the cache keeps. The prompt is left out: a hit has just built it again. */
type Judgement = Ruling & { reminded: boolean; dropped: string[] };

export function openJudge(criterion: Criterion, spec: JudgeCriterionSpec, { models }: GraderSetting): Method {
  const model = models.get(spec.model, criterion.place);
  const system = systemPrompt(spec);
  const schema = answerSchema(spec.scope);
  const hash = contentHash('judge/1', {
    rubric: criterion.rubric,
    id: criterion.id,
    model: model.identity,
    temperature: TEMPERATURE,
    template: [system, CASE_TEMPLATE, REMINDER, schema],
  });

  const exchange = (user: string, { reminded, dropped }: Pick<Judgement, 'reminded' | 'dropped'>) => ({
    system,
    user: reminded ? user + REMINDER : user,
    ...(dropped.length > 0 && { dropped }),
  });

  async function ask(
    view: View,
    { user, images }: CasePrompt,
    call: GradeCall,
    remember?: (judgement: Judgement) => void,
  ): Promise<Verdict> {
    const { readImage, signal } = call;
    let usage = NO_USAGE;
    for (let attempt = 1; ; attempt++) {
      const reminded = attempt > 1;
      const sent = exchange(user, { reminded, dropped: [] });
      const messages: Message[] = [
        { role: 'system', content: system },
        { role: 'user', content: sent.user, ...(images.length > 0 && { images }) },
      ];
      try {
        const answer = await model.generate({
          messages,
          schema,
          temperature: TEMPERATURE,
          readImage,
          signal,
        });
        usage = addUsage(usage, answer.usage);
        const how = { reminded, dropped: answer.dropped };
        const reading = answer.truncated
          ? { problem: 'it was truncated at the token limit; raise the model’s maxTokens' }
          : readRuling(answer.text, user);
        if (!('problem' in reading)) {
          remember?.({ ...reading, ...how });
          return { ...verdictOf(reading, view), usage, judge: exchange(user, how) };
        }
        if (attempt < ATTEMPTS) continue;
        const critique = `The judge’s answer could not be read in ${ATTEMPTS} attempts: ${reading.problem}.`;
        return { outcome: 'error', critique, usage, judge: { ...exchange(user, how), raw: answer.text } };
      } catch (error) {
        return { ...errorVerdict(error, signal), usage, judge: sent };
      }
    }
  }

  return {
    hash,
    needs: [],
    async assess(view, call) {
      const prompt = casePrompt(view);
      const { cache } = call;
      if (!cache) return ask(view, prompt, call);
      const key = bytesHash(
        `judgement/1\n${hash}${model.cacheSalt}\n${prompt.images.map((image) => image.hash)}\n${prompt.user}`,
      );
      const hit = (await cache.get(key)) as Judgement | undefined;
      if (!hit) return ask(view, prompt, call, (judgement) => cache.set(key, judgement));
      return {
        ...verdictOf(hit, view),
        usage: NO_USAGE,
        judge: { ...exchange(prompt.user, hit), cached: true },
      };
    },
    close: async () => {},
  };
}

function verdictOf({ outcome, critique, reply = 0 }: Ruling, { graded }: View): Verdict {
  return outcome === 'fail' && graded[reply - 1]
    ? { outcome, critique, turn: reply - 1 }
    : { outcome, critique };
}
