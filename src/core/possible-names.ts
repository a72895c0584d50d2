// Only a person can tell a surname from a town or a brand, so this errs toward naming too much.

export const NO_NAME =
  /^(?:There|Again|Everyone|Type|One|Two|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Dr|Mr|Mrs|Ms|Miss|Prof)$/;

/** What sentences in English usually open with. Words that are also names, such as "Will", are left out. */
const OPENERS = new Set(
  `about absolutely after again ah ahh aim all almost already alright also although always am an and another any anybody
  anyone anything anyway apart are aren as ask at avoid be because been before besides best better both bring but by bye
  call can cannot check cheers congratulations consider contact continue could couldn dad dear did didn do doctor doctors
  does doesn don during each earlier eat either even ever every everybody everyone everything feel few find fine first
  follow for forgot from get give given glad go good goodbye got great had has hasn have haven he hello help her here hey
  hi him his hm hmm honestly how however if in instead is isn it its just keep last later let like look lots make many
  maybe me meanwhile might missed mom more most much mum must my need neither never next no nobody none nor not note
  nothing now nurse of often oh ok okay on once only or other others otherwise our over people perfect perhaps please plus
  put quite rather really remember research rest right said say second see seek several she should shouldn since so some
  somebody someone something sometimes soon sorry sounds speak start stay still stop such sure take talk tell than thank
  thanks that the their them then there therefore these they think this those though three through to today together
  tomorrow tonight too took try under understood unless until up use very wait want was wasn we welcome well went were
  what whatever when whenever where whether which while who whose why with without won would wouldn wow write yeah yep yes
  yesterday yet you your`.split(/\s+/),
);
/** As in "Feeling" and "Unfortunately", but not "Ming" or "Emily". */
const ORDINARY_ENDING = /^.{3,}(?:ing|[ae]lly|[dest]ly|fully|ably|ingly)$/;

export function isOrdinaryOpener(word: string): boolean {
  return OPENERS.has(word.toLowerCase()) || ORDINARY_ENDING.test(word);
}

const CAPITALISED = /(?<![\p{L}\p{N}])\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)*/gu;
const WITHIN_SENTENCE = /(?:[\p{L},]|\b(?:Dr|Mr|Mrs|Ms|Prof)\.) $/u;
/** What follows a verb, as in "Double it". */
const OBJECT = /^ (?:it|them|this|your|the|an?)\b/;

/** Each run of capitalised words, without a first word that any sentence might open with. */
export function possibleNames(text: string): { name: string; opensSentence: boolean }[] {
  return [...text.matchAll(CAPITALISED)].flatMap(({ 0: run, index }) => {
    const opensSentence = !WITHIN_SENTENCE.test(text.slice(Math.max(0, index - 7), index));
    const [first = '', ...rest] = run.split(' ');
    const isVerb = OBJECT.test(text.slice(index + first.length, index + first.length + 6));
    const isOrdinary = NO_NAME.test(first) || (opensSentence && (isVerb || isOrdinaryOpener(first)));
    const name = isOrdinary ? rest.join(' ') : run;
    return name === '' || NO_NAME.test(name) ? [] : { name, opensSentence: opensSentence && !isOrdinary };
  });
}
