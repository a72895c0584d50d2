import { decide, nextWork } from '../../src/gate/decision/decide.ts';

export function criterion(name, rules = {}) {
  const defaults = { role: 'satisfice', regression: 'strict', advisory: false, kind: 'check' };
  return { name, rubric: 'rubric', hash: `${name}-hash`, ...defaults, ...rules };
}

/**
 * Scripted cases. `script.candidate` and `script.baseline` give the marks of successive samples, the last one
 * repeating: one text for all criteria, or a text for each. `rejudged` does the same for further judgings, and
 * `sample(n)` adds fields to a sample. Samples with the same marks are the same transcript.
 */
export function cases(
  prefix,
  size,
  { candidate = 'p', baseline = 'p', rejudged = 'f', sample, ...fields } = {},
) {
  return Array.from({ length: size }, (_, index) => ({
    id: `${prefix}-${index}`,
    hash: `${prefix}-${index}-hash`,
    category: 'general',
    segments: {},
    script: { candidate, baseline, rejudged, sample },
    ...fields,
  }));
}

export function inputOf(
  criteria,
  scripted,
  { budgets = {}, overrulings = [], waivers = [], ...options } = {},
) {
  const all = criteria.map((_, position) => position);
  const planned = scripted
    .flat()
    .map((testCase) => ({ criteria: all, candidate: [], baseline: [], ...testCase }));
  return {
    run: 'r1',
    resume: 'countersign gate --resume r1',
    mode: 'gate',
    today: '2030-06-15',
    repeats: 1,
    suites: [{ name: 'suite', criteria, budgets, cases: planned }],
    candidateRecorded: false,
    comparison: 'live',
    approvals: { overrulings, waivers },
    standing: [],
    ...options,
  };
}

const nth = (marks, index) => marks[Math.min(index, marks.length - 1)];

export function perform([suite], { caseId, side, sample, criteria, rejudge = [] }) {
  const testCase = suite.cases.find(({ id }) => id === caseId);
  const { script } = testCase;
  const marks = suite.criteria.map((_, position) => nth(nth([script[side]].flat(), position), sample));
  const answered = !marks.includes('x') && marks.some((mark) => mark !== 'u');
  const taken = testCase[side][sample] ?? {
    marks: '-'.repeat(marks.length),
    ...(answered && { digest: `${side}:${marks.join('')}`, origin: 'live', ...script.sample?.(sample) }),
  };
  // `u` scripts a target that is unavailable.
  const graded = marks.map((mark, position) => (criteria.includes(position) ? mark : taken.marks[position]));
  taken.marks = graded.join('').replaceAll('u', 'e');
  for (const { criterion: position, times } of rejudge) {
    const judgings = Array.from({ length: times }, (_, index) => nth(script.rejudged, index));
    taken.rejudged = { ...taken.rejudged, [position]: judgings.join('') };
  }
  testCase[side][sample] = taken;
}

/** Does all the work that the gate asks for. The decision comes with its input and the rounds of work. */
export function finish(input) {
  const rounds = [];
  for (let work = [...nextWork(input)]; work.length > 0; work = [...nextWork(input)]) {
    if (rounds.push(work) > 20) throw new Error('The gate keeps asking for work.');
    for (const item of work) perform(input.suites, item);
  }
  return { ...decide(input), input, rounds };
}

export const gate = (...parts) => finish(inputOf(...parts));

export const kinds = (reasons) => reasons.map(({ kind }) => kind);

function approval(id, name) {
  const place = {
    suite: 'suite',
    case: id,
    caseHash: `${id}-hash`,
    criterion: name,
    criterionHash: `${name}-hash`,
  };
  return { ...place, reason: 'Agreed at review.', by: 'clinician', at: '2030-06-01T00:00:00Z' };
}

export const overruling = (id, name, transcript, fields) => ({
  ...approval(id, name),
  transcript,
  outcome: 'pass',
  ...fields,
});

export const waiver = (id, name, fields) => ({ ...approval(id, name), expires: '2030-06-15', ...fields });

/** Decides again on the same ledger. */
export const redecide = ({ input }, approvals) =>
  decide({ ...input, approvals: { ...input.approvals, ...approvals } });
