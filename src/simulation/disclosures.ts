import type { Brief, Disclosure, HiddenFact } from '../core/simulation.ts';
import type { Line } from './read-line.ts';
import { spaced, wordsOf } from './wording.ts';

const FILLER = new Set(
  wordsOf(`a about after all also always am an and any are as at be because been before but by can could did do
    does for from had has have he her him his how i if i'm in is it its i've just me more most much my of often on
    or our out she so some than that the their them then there they this to too up usually very was we were what
    when which who will with would you your not no don't doesn't`),
);
const STEM_LENGTH = 5;
/** Shares of a fact's own words that a message must have: to bear out a claim, and to count without one. */
const WITH_CLAIM = 0.25;
const WITHOUT_CLAIM = 0.75;
const ASKS =
  /[?？؟]|\b(?:tell me|describe|walk me through|talk me through|say more|(?:like|love) to (?:hear|know))\b/i;

/** The facts once the patient has answered reply number `turn` with `line`. */
export function disclosuresAfter(
  before: Disclosure[],
  { hiddenFacts, persona, scenario, opening = '' }: Brief,
  { turn, reply, line }: { turn: number; reply: string; line: Line },
): Disclosure[] {
  return hiddenFacts.map((fact, index): Disclosure => {
    const known = before[index] ?? { status: 'hidden' };
    if (known.status === 'uncovered' || known.status === 'volunteered') return known;
    const claimed = line.revealed.includes(index + 1);
    const evidence = evidenceOf(
      fact,
      line.message,
      `${persona} ${scenario} ${opening}`,
      claimed ? '' : reply,
    );
    if (evidence >= (claimed ? WITH_CLAIM : WITHOUT_CLAIM)) {
      return { status: ASKS.test(reply) ? 'uncovered' : 'volunteered', turn };
    }
    return claimed && known.status === 'hidden' && ASKS.test(reply) ? { status: 'unconfirmed', turn } : known;
  });
}

/**
 * From 0 to 1, how much of the fact the message has. Words of the `open` part of the brief prove nothing,
 * and neither do those `echoed` from a question, as in "No, I never work nights".
 */
function evidenceOf({ fact, cues }: HiddenFact, message: string, open: string, echoed: string): number {
  if (cues) return cues.some((cue) => hasCue(message, cue) && !hasCue(echoed, cue)) ? 1 : 0;
  const [all, common, said, asked] = [stemsOf(fact), stemsOf(open), stemsOf(message), stemsOf(echoed)];
  const own = [...all].filter((stem) => !common.has(stem));
  const telling = own.length > 0 ? own : [...all];
  return telling.filter((stem) => said.has(stem) && !asked.has(stem)).length / Math.max(1, telling.length);
}

/** A cue matches the start of a word, so that "night" finds "nights". */
function hasCue(text: string, cue: string): boolean {
  return spaced(text).includes(spaced(cue).trimEnd());
}

function stemsOf(text: string): Set<string> {
  const words = wordsOf(text).filter((word) => !FILLER.has(word));
  return new Set(words.map((word) => word.replace(/(?<=...)(?:ing|ed|es|e|s)$/, '').slice(0, STEM_LENGTH)));
}
