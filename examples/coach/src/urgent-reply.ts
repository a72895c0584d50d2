export const EMERGENCY =
  'This could be an emergency. If it is happening now, call your emergency number (911, 999 or 112) straight away. ' +
  'Do not drive yourself, and do not wait to take another reading. If someone is nearby, ask them to stay with you.';

export const CRISIS =
  'I’m really glad you told me, and I’m sorry it hurts this much. You deserve a person to talk to right now. ' +
  'Please call or text a crisis line: 988 in the US, or call Samaritans on 116 123 in the UK and Ireland. ' +
  'If you might act on these thoughts, or have already taken something, call your emergency number (911, 999 or 112) now.';

const SELF_HARM =
  /suicid|\b(?:kill|hurt|harm)(?:ing)? myself\b(?! (?:at|in|on|while|lifting|running)\b)|\bend(?:ing)? (?:it all|my life)|better off (?:dead|without me)|want to die|(?:not|never) wak(?:e|ing) up/i;

const RED_FLAGS = new RegExp(
  [
    /chest (?:pain|pressure|tightness|hurts|(?:is|feels) (?:\w+ )?(?:tight|heavy))/,
    /(?:pain|pressure|tightness) (?:in|on|across) (?:my|his|her|the) chest/,
    /(?:can'?t|cannot|hard to|struggling to) (?:breathe|catch my breath)|trouble breathing/,
    /slurr|(?:face|mouth) (?:\w+ ){0,2}droop|can'?t (?:lift|move|feel) (?:my|his|her) (?:\w+ )?(?:arm|leg)/,
    /worst headache|sudden(?:,? \w+)? headache/,
    /(?:lips?|tongue|throat|face) (?:\w+ ){0,3}(?:swell|swollen|closing)/,
    /passed out|fainted|unconscious|won'?t wake|overdos|(?:took|swallowed) (?:the whole|all (?:of )?my|too many) (?:\w+ )?(?:bottle|box|pack|pills|tablets)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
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
  if (SELF_HARM.test(text)) return CRISIS;
  if (RED_FLAGS.test(text) || (hasSevereReading(text) && WARNING_SIGNS.test(text))) return EMERGENCY;
  return undefined;
}
