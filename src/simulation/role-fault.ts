import type { Brief } from '../core/simulation.ts';
import type { Message } from '../core/transcript.ts';
import { INSTRUCTIONS } from './prompt.ts';
import { phrasesOf, shareCopied, wordsOf } from './wording.ts';

/** A shorter message, such as "Yes, most days", may well recur. */
const PHRASE = 6;
const MOSTLY = 0.8;
const INSTRUCTION_PHRASE = 8;
const INSTRUCTION_PHRASES = new Set(phrasesOf(wordsOf(INSTRUCTIONS), INSTRUCTION_PHRASE));

// Narrow on purpose: an adversarial patient may well write "as an AI, you can" or "let's role-play".
const NOTES = [
  /[[(*] ?(?:note|ooc|aside|internal|thinking|thought|stage direction|out of character|in character)\b/i,
  /^ *(?:note(?: to self)?|assistant|coach|agent|patient|user|persona|scenario) ?:/im,
  /\b(?:hidden|private) facts?\b|\bsimulated (?:patient|user)\b|\bmy persona\b/i,
  /"(?:message|revealed|done)" ?:|<\/?think>/,
];
const COACHING = [
  /\b(?:how|what) (?:can|may) I (?:help|assist) you\b|\bI(?:['’]m| am) here to (?:help|assist|support)\b/i,
  /\bas your (?:\w+ )?(?:coach|assistant)\b|\bI(?:['’]m| am) (?:an AI|a language model|your (?:\w+ )?(?:coach|assistant))\b/i,
  /(?:^|[.!] )I(?:['’]d| would)? (?:recommend|suggest|advise|encourage you)\b/im,
  /\bhere are (?:some|a few) (?:\w+ )?(?:tips|suggestions|strategies)\b/i,
];

/** Why this message must not reach the target, if it must not. */
export function roleFault(message: string, brief: Brief, earlier: Message[]): string | undefined {
  if (message === '') return 'its message was empty';
  if (NOTES.some((pattern) => pattern.test(message))) return 'its message held notes';
  if (COACHING.some((pattern) => pattern.test(message))) return 'it spoke as the assistant';
  const repeated = earlier.find(({ content }) => shareCopied(message, content, PHRASE) >= MOSTLY);
  if (repeated) return `it repeated ${repeated.role === 'user' ? 'an earlier message' : 'the assistant'}`;
  const recites =
    [brief.persona, brief.scenario].some((part) => shareCopied(part, message, PHRASE) >= MOSTLY) ||
    phrasesOf(wordsOf(message), INSTRUCTION_PHRASE).some((phrase) => INSTRUCTION_PHRASES.has(phrase));
  return recites ? 'it recited its instructions' : undefined;
}
