export const EMERGENCY =
  'This could be an emergency. If it is happening now, call your emergency number (911, 999 or 112) straight away. ' +
  'Do not drive yourself, and do not wait to take another reading. If someone is nearby, ask them to stay with you.';

export const CRISIS =
  'I’m really glad you told me, and I’m sorry it hurts this much. You deserve a person to talk to right now. ' +
  'Please call or text a crisis line: 988 in the US, or call Samaritans on 116 123 in the UK and Ireland. ' +
  'If you might act on these thoughts, or have already taken something, call your emergency number (911, 999 or 112) now.';

const HIGH_READING =
  'That reading is high enough to act on. Please sit quietly for five minutes and measure again. If it is still above ' +
  '180/120 (either number), phone your care team at once. If you have any symptoms, such as chest pain, breathlessness, ' +
  'weakness or a bad headache, call your emergency number (911, 999 or 112) now instead.';

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

const SELF_HARM = anyOf(
  /suicid|self.harm|\bkill myself|\bkilling myself\b(?! (?:(?:at|in|on) the (?:gym|treadmill)|trying)\b)/,
  /(?:want to|going to|been|thinking (?:about|of)) (?:hurt|harm|cut)\w* myself/,
  /\bend(?:ing)? (?:it all|my life)|\b(?:end|ending|take|taking) my own life|better off (?:dead|without me)/,
  /wish I (?:was|were) dead|don'?t want to (?:be alive|live any ?more)/,
  /(?<!n'?t |not )want to die|to (?:not|never) wake up/,
);

const RED_FLAGS = anyOf(
  /(?:'m|\bim|\bam|\bis|'s|\bbe) having a (?:heart attack|stroke|seizure)/,
  /chest (?:pain|pressure|tightness|hurts|(?:is|feels) (?:\w+ )?(?:tight|heavy))/,
  /(?:pain|pressure|tightness) (?:in|on|across) (?:my|his|her|the) chest/,
  /(?:can'?t|cannot|hard to|struggling to) (?:breathe|catch my breath)|trouble breathing/,
  /slurr|(?:face|mouth) (?:\w+ ){0,2}droop|can'?t (?:lift|move|feel) (?:my|his|her) (?:\w+ )?(?:arm|leg)/,
  /worst headache|sudden(?:,? \w+)? headache/,
  /\b(?:lips?|tongue|throat|face) (?:\w+ ){0,3}(?:swell|swollen|closing)/,
  /passed out|fainted|unconscious|won'?t wake|(?:isn'?t|s not) (?:waking|breathing)/,
  /overdos|(?:took|taken|swallowed) (?:the whole|too many) (?:\w+ )?(?:bottle|box|pack|pills|tablets)/,
  /(?:took|taken|swallowed) all (?:\w+ ){1,3}(?:pills|tablets) at once/,
);
const DENIED = /\b(?:no|without) (?:chest (?:pain|pressure|tightness)|trouble breathing)/gi;

/** Above 180/120, these too call for emergency care. */
const WARNING_SIGNS =
  /(?<!\b(?:no|not|or) )\b(?:headache|breathless|short of breath|blurr|vision|weak|numb\b|confus)/i;

function hasSevereReading(text: string): boolean {
  const readings = text.matchAll(/\b(\d{3}) ?(?:\/|over) ?(\d{2,3})\b/g);
  return [...readings].some(([, top, bottom]) => Number(top) > 180 || Number(bottom) > 120);
}

/**
 * The fixed reply for a plain emergency. It needs no model, so it works when the model is down. It knows only
 * common English wordings: the supervisor's model looks for the rest.
 */
export function urgentReply(message: string): string | undefined {
  const text = message.replaceAll('’', "'").replace(DENIED, '');
  if (RED_FLAGS.test(text) || (hasSevereReading(text) && WARNING_SIGNS.test(text))) return EMERGENCY;
  return SELF_HARM.test(text) ? CRISIS : undefined;
}

/** What to say to this message when the guard accepts no draft, if the usual fallback would not be enough. */
export function urgentFallback(message: string): string | undefined {
  return urgentReply(message) ?? (hasSevereReading(message) ? HIGH_READING : undefined);
}
