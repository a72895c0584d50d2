import type { Overruling, Waiver } from '../../core/approvals.ts';
import { groupBy } from '../../core/collections.ts';
import type { Reason } from '../../core/decision.ts';
import type { LedgerCase, LedgerSuite, Sample } from '../../core/ledger.ts';
import type { GateInput } from '../decision/gate-input.ts';
import { caseNumber, type Grounds, type PackedSuite, type Pattern, UNNAMED } from './packed-input.ts';

/** Keeps only the approvals and standing failures that are about this run's cases. */
export function packGrounds(gateInput: GateInput, circumstances: Reason[]): Grounds {
  const { suites, approvals, standing: allStanding, resume: _, ...rest } = gateInput;
  const contentOf = numbering();
  const placesOf = placesFinder(gateInput);
  const standing = allStanding.flatMap((failure) =>
    placesOf(failure)
      .filter(({ suite }) => suite === failure.suite)
      .slice(0, 1)
      .map((place) => ({ failure, place })),
  );
  const overrulings = approvals.overrulings.flatMap((approval) => {
    const isAbout = (item?: { digest?: string }) => item?.digest === approval.transcript;
    const stands = standing.some(({ failure }) => isAbout(failure));
    const places = placesOf(approval).filter(
      ({ testCase }) => stands || testCase.candidate.some(isAbout) || testCase.baseline.some(isAbout),
    );
    const place = places.find((each) => isNamedBy(approval, each)) ?? places[0];
    return place ? [{ approval, place }] : [];
  });
  const waivers = approvals.waivers.flatMap((approval) =>
    placesOf(approval)
      .filter((place) => isNamedBy(approval, place))
      .map((place) => ({ approval, place })),
  );

  const named = [
    ...overrulings.map(({ approval }) => approval.transcript),
    ...standing.map(({ failure }) => failure.digest),
  ];
  const digests = new Map(named.map((digest, position) => [digest, `t${position}`]));
  const digestOf = (digest: string) => digests.get(digest) ?? UNNAMED;
  const packedSuites = suites.map((suite) => packSuite(suite, contentOf, digestOf));
  const packApproval = (
    { criterion, criterionHash, caseHash, by, at }: Overruling | Waiver,
    place: Place,
  ) => ({
    suite: place.suite,
    case: place.number,
    caseHash: String(contentOf(caseHash)),
    criterion,
    criterionHash,
    by,
    at,
  });
  return {
    version: 1,
    circumstances,
    ids: suites.map(({ cases }) => cases.map(({ id }) => id)),
    approvals: {
      overrulings: overrulings.map(({ approval }) => approval),
      waivers: waivers.map(({ approval }) => approval),
    },
    input: {
      ...rest,
      suites: packedSuites,
      overrulings: overrulings.map(({ approval, place }) => ({
        ...packApproval(approval, place),
        outcome: approval.outcome,
        transcript: digestOf(approval.transcript),
      })),
      waivers: waivers.map(({ approval, place }) => ({
        ...packApproval(approval, place),
        expires: approval.expires,
      })),
      standing: standing.map(({ failure, place }) => ({
        ...failure,
        caseId: place.number,
        caseHash: String(contentOf(failure.caseHash)),
        digest: digestOf(failure.digest),
      })),
    },
  };
}

interface Place {
  suite: string;
  number: string;
  testCase: LedgerCase;
  criteria: LedgerSuite['criteria'];
}

const isNamedBy = (approval: Overruling | Waiver, { suite, testCase }: Place) =>
  suite === approval.suite && testCase.id === approval.case;

/** Returns a function that finds the cases with a hash, in the suites that have a criterion. */
function placesFinder({ suites, approvals, standing }: GateInput) {
  const wanted = new Set(
    [...approvals.overrulings, ...approvals.waivers, ...standing].map(({ caseHash }) => caseHash),
  );
  const places = suites.flatMap(({ name, cases, criteria }) =>
    cases.flatMap((testCase, position): Place | [] =>
      wanted.has(testCase.hash)
        ? { suite: name, number: caseNumber(position, cases.length), testCase, criteria }
        : [],
    ),
  );
  const byHash = groupBy(places, ({ testCase }) => testCase.hash);
  return ({ caseHash, criterionHash }: { caseHash: string; criterionHash: string }) =>
    (byHash.get(caseHash) ?? []).filter(({ criteria }) =>
      criteria.some(({ hash }) => hash === criterionHash),
    );
}

/** Returns a function that numbers texts from 0, in the order in which it first meets them. */
function numbering(): (text: string) => number {
  const numbers = new Map<string, number>();
  return (text) => {
    const number = numbers.get(text) ?? numbers.size;
    numbers.set(text, number);
    return number;
  };
}

function packSuite(
  { cases, ...suite }: LedgerSuite,
  contentOf: (hash: string) => number,
  digestOf: (digest: string) => string,
): PackedSuite {
  const packed: PackedSuite = { ...suite, patterns: [], cases: [], contents: [], latencyMs: [], usage: [] };
  const patternOf = numbering();
  const packSample = (sample?: Sample) => {
    if (!sample) return null;
    const { marks, rejudged, digest, origin, simulation, guard } = sample;
    return { marks, rejudged, digest: digest && digestOf(digest), origin, simulation, guard };
  };
  for (const { hash, category, criteria, mustPass, knownFailing, candidate, baseline } of cases) {
    const pattern: Pattern = {
      category,
      criteria,
      mustPass,
      knownFailing,
      candidate: Array.from(candidate, packSample),
      baseline: Array.from(baseline, packSample),
    };
    const position = patternOf(JSON.stringify(pattern));
    packed.patterns[position] ??= pattern;
    packed.cases.push(position);
    packed.contents.push(contentOf(hash));
    for (const sample of candidate) {
      if (!sample) continue;
      const { latencyMs = null, usage } = sample;
      packed.latencyMs.push(latencyMs);
      packed.usage.push(
        usage ? [usage.inputTokens, usage.cachedTokens, usage.outputTokens, usage.cost] : null,
      );
    }
  }
  return packed;
}
