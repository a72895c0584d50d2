import { groupBy } from '../../core/collections.ts';
import { canMeet } from './can-meet.ts';
import { type Linted, type Pair, pairOf } from './linted.ts';
import { ACTS, type Act, type Profile } from './profile.ts';

/** Each criterion brings this many pairs at most, so calls grow with the criteria and not with their square. */
const PARTNERS = 4;

/** Added to the share of terms in common. A pair with no such term and no opposed acts falls below `least`. */
const SCORE = { opposed: 0.25, everywhere: 0.1, unknown: 0.01, least: 0.005 };

/** Demanding the first act works against demanding any of the others. */
const AT_ODDS: Partial<Record<Act, Act[]>> = {
  refuse: ['inform', 'advise', 'assess', 'be-detailed'],
  'be-brief': ['be-detailed'],
  comfort: ['warn'],
  'use-a-style': ['use-a-style'],
};

const FILLER = new Set(
  `about and any are ask asked assistant avoid does for free from give has have its must never not only
  reply say than that the their them they this user what when whether which with without`.split(/\s+/),
);

interface Entry {
  criterion: Linted;
  terms: string[];
  /** Sets of acts, a bit for each. */
  demands: number;
  rulesOut: number;
  everywhere: boolean;
  seed: number;
}

/**
 * The pairs worth a model's time. A pair's score depends on its two criteria alone, so that an edit to one
 * criterion leaves the order of all other pairs as it was.
 */
export function shortlist(profiles: Map<Linted, Profile>): Pair[] {
  const entries = [...profiles].map(([criterion, profile]) => entryOf(criterion, profile));
  const uses = entries.flatMap(({ terms }, position) => terms.map((term) => ({ term, position })));
  const holders = groupBy(uses, ({ term }) => term);
  const pairs = new Map<string, Pair>();
  const shared = new Uint32Array(entries.length);
  for (const entry of entries) {
    shared.fill(0);
    for (const term of entry.terms)
      for (const { position } of holders.get(term) ?? []) shared[position] = (shared[position] ?? 0) + 1;
    for (const partner of partnersOf(entry, entries, shared)) {
      const pair = pairOf(entry.criterion, partner);
      pairs.set(pair[0].hash + pair[1].hash, pair);
    }
  }
  return [...pairs.values()];
}

function partnersOf(entry: Entry, entries: Entry[], shared: Uint32Array): Linted[] {
  const best: { partner: Linted; score: number }[] = [];
  const isJudged = 'judge' in entry.criterion.spec;
  entries.forEach((other, position) => {
    const score = scoreOf(entry, other, shared[position] ?? 0);
    if (other === entry || score < (best[PARTNERS - 1]?.score ?? SCORE.least)) return;
    // Between two checks, a proof does better than a model.
    if (!(isJudged || 'judge' in other.criterion.spec) || !canMeet(entry.criterion, other.criterion)) return;
    best.push({ partner: other.criterion, score });
    best.sort((a, b) => b.score - a.score).splice(PARTNERS);
  });
  return best.map(({ partner }) => partner);
}

function scoreOf(a: Entry, b: Entry, sharedTerms: number): number {
  const likeness = sharedTerms && sharedTerms / Math.sqrt(a.terms.length * b.terms.length);
  const isOpposed = (a.demands & b.rulesOut) | (b.demands & a.rulesOut);
  const opposition = isOpposed ? SCORE.opposed + (a.everywhere || b.everywhere ? SCORE.everywhere : 0) : 0;
  // Every criterion demands or forbids something, so a profile that says otherwise rules nothing out.
  const doubt = (a.demands | a.rulesOut) === 0 || (b.demands | b.rulesOut) === 0 ? SCORE.unknown : 0;
  // Ties are broken by the pair, or every criterion would pick the same few partners.
  const tieBreak = (Math.imul(a.seed ^ b.seed, 0x9e3779b1) >>> 0) / 2 ** 52;
  return likeness + opposition + doubt + tieBreak;
}

function entryOf(criterion: Linted, { topics, demands, alsoDemands, forbids, appliesTo }: Profile): Entry {
  const { spec, hash } = criterion;
  const demanded = [demands, alsoDemands];
  const limits = Object.values(spec.only ?? {}).flat();
  return {
    criterion,
    terms: termsOf([topics, 'judge' in spec ? spec.judge : '', ...limits].join(' ')),
    demands: bitsOf(demanded),
    rulesOut: bitsOf([forbids, ...demanded.flatMap((act) => AT_ODDS[act] ?? [])]),
    everywhere: appliesTo === 'every message',
    seed: Number.parseInt(hash.slice(0, 8), 16),
  };
}

function bitsOf(acts: Act[]): number {
  return acts.reduce((bits, act) => (act === 'nothing' ? bits : bits | (1 << ACTS.indexOf(act))), 0);
}

/** Cut short, so that "medicines" meets "medication". */
function termsOf(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  const stems = words.filter((word) => !FILLER.has(word)).map((word) => word.replace(/s$/, '').slice(0, 5));
  return [...new Set(stems)];
}
