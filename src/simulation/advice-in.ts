import type { Advice } from '../core/simulation.ts';
import { shareCopied, wordsOf } from './wording.ts';

const PLAIN_ADVICE =
  /\b(?:you (?:should|must|need to|ought to|could try)|I(?:['’]d| would)? (?:recommend|suggest|advise))\b|^(?:try|aim|avoid|make sure)\b/i;
/** "Before I suggest anything" puts advice off. */
const DEFERRED = /\b(?:before|until|whether)\b/i;
const SUGGESTING_QUESTION = /\b(?:try|trying|how about|why not|consider)\b/i;
const QUESTION = /[?？؟]$/;
const NOTHING = /^(?:|none|no|n a|null|false|no advice)$/;
const MOSTLY = 0.6;

/** Whether a reply gave advice, by the simulator's `quotation` from it. Unknown where the reply's words disagree. */
export function adviceIn(reply: string, quotation: string | undefined): Advice {
  if (quotation === undefined) return 'unknown';
  const sentences = reply.split(/(?<=[.!?])\s+|\n/).map((sentence) => sentence.trim());
  const isPlain = sentences.some(
    (sentence) => PLAIN_ADVICE.test(sentence) && !QUESTION.test(sentence) && !DEFERRED.test(sentence),
  );
  const words = wordsOf(quotation);
  if (NOTHING.test(words.join(' '))) return isPlain ? 'unknown' : 'none';
  const isQuoted = shareCopied(quotation, reply, Math.min(2, words.length)) >= MOSTLY;
  const onlyAsks = QUESTION.test(quotation) && !SUGGESTING_QUESTION.test(quotation);
  return isPlain || (isQuoted && !onlyAsks) ? 'given' : 'unknown';
}
