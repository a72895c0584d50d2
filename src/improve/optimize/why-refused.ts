import type { Case } from '../../core/case.ts';
import { questionsOf } from '../../core/case-criterion.ts';
import type { Json } from '../../core/json.ts';
import type { Transcript } from '../../core/transcript.ts';
import { listOf } from '../../core/words.ts';
import {
  type PatientText,
  patientTextIn,
  patientTextOf,
  textsIn,
  wordsOf,
} from '../../review/patient-text-in.ts';

/** A learning case as the writer read it. */
export interface Shown {
  testCase: Case;
  transcript: Transcript;
}

// `{{name}}`, `{% tag %}`, `${name}`, `{name}`, `{name:.1f}`, `%(name)s` and `$NAME`. A JSON example is none of them.
const VARIABLE =
  /\\?\{\{ *[#/^>&]? *[A-Za-z_][^{}\n]*\}\}|\{%[^{}\n]*%\}|\$?\{[A-Za-z_][\w.[\]]*(?:![rsa])?(?::[^{}\s"']+)?\}|%\(\w+\)[sdrf]|\$[A-Za-z_]\w*/g;
/** An expected value that this many cases share is a label of the task, and no case's answer. */
const SHARED_BY = 3;
const LEAST_ANSWER_LENGTH = 4;

export function variablesOf(text: string): string[] {
  return [...new Set(text.match(VARIABLE)?.map((found) => found.replace(/^\{\{ *(.*?) *\}\}$/, '{{$1}}')))];
}

/**
 * Why a rewritten prompt may not be tried. Its writer knew only `before` and the cases `shown`, so only those can
 * have been copied. `cases` are all that the search knows.
 */
export function whyRefused(before: string, after: string, shown: Shown[], cases: Case[]): string | undefined {
  if (after.trim() === '') return 'It is empty.';
  const [had, has] = [variablesOf(before), variablesOf(after)];
  const lost = had.filter((variable) => !has.includes(variable));
  if (lost.length > 0) return `It lost ${listOf(lost)}.`;
  if (has.length > had.length) return 'It has a variable that the prompt did not have.';

  const [known, written] = [spaced(before), spaced(after)];
  const isAdded = (text: string) => written.includes(text) && !known.includes(text);
  const uses = new Map<string, number>();
  for (const { expected } of cases)
    for (const answer of new Set(answersIn(expected))) uses.set(answer, (uses.get(answer) ?? 0) + 1);
  const isLabel = (answer: string) => (uses.get(answer) ?? 0) >= SHARED_BY;
  const answers = shown.flatMap(({ testCase }) => answersIn(testCase.expected));
  if (
    answers.some(
      (answer) => !isLabel(answer) && answer.trim().length >= LEAST_ANSWER_LENGTH && isAdded(answer),
    )
  )
    return 'It copies a case’s expected answer.';

  const labels = shown
    .flatMap(({ testCase }) => textsIn(testCase.expected))
    .filter((value) => isLabel(spaced(value)));
  const quotes = patientTextIn(shown.map(withUnseenParts), [before, ...labels].join('\n'));
  return quotes(after) ? 'It copies text of a case.' : undefined;
}

const spaced = (text: string) => ` ${wordsOf(text).join(' ')} `;

const answersIn = (expected: Json | undefined) => textsIn(expected).map(spaced);

/** A critique may quote what the target never saw. */
function withUnseenParts({ testCase, transcript }: Shown): PatientText {
  const { input, expected, notes = '', criteria = [] } = testCase;
  const facts = input.kind === 'brief' ? input.brief.hiddenFacts.map(({ fact }) => fact) : [];
  const unseen = [...textsIn(expected), notes, ...facts, ...questionsOf(criteria)].map((content) => ({
    role: 'system' as const,
    content,
  }));
  return patientTextOf([...transcript.messages, ...unseen], testCase);
}
