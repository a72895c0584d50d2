import { groupBy } from '../core/collections.ts';
import { type Draw, type Label, questionHash, type Reference, type ReviewCriterion } from '../core/label.ts';
import { readDraws, readScenarios } from '../store/items.ts';
import { readItemLabels, readLabels } from '../store/labels.ts';
import { readPanelSizes } from '../store/queues.ts';
import type { Store } from '../store/store.ts';
import { drawnInTurn } from './drawn-in-turn.ts';

type Asked = Pick<ReviewCriterion, 'key' | 'question'>;

/** The labels of one item under one question, and what they come to. */
export interface Panel {
  item: string;
  labels: Label[];
  standing: Label['outcome'] | 'tied' | 'incomplete';
  /** Enough people have labelled it, whether or not they were blind. */
  isHeard: boolean;
}

/** An item that its whole panel has labelled. */
export interface Reviewed extends Omit<Reference, 'outcome'> {
  outcome: Reference['outcome'] | 'tied';
}

export const isSettled = (reviewed: Reviewed): reviewed is Reference => reviewed.outcome !== 'tied';

/** The settled items of a criterion. */
export async function readReferences(store: Store, criterion: Asked): Promise<Reference[]> {
  return (await readReviewed(store, criterion)).filter(isSettled);
}

/**
 * The criterion is as `reviewCriterion` gives it: labels that answered another wording of its question do not count.
 * `early` is as `drawnInTurn` takes it.
 */
export async function readReviewed(
  store: Store,
  criterion: Asked,
  early: readonly Draw['kind'][] = ['picked'],
): Promise<Reviewed[]> {
  const panels = (await readPanels(store, criterion)).flatMap(({ item, labels, standing }) =>
    standing === 'incomplete' ? [] : { item, labels, outcome: standing },
  );
  if (panels.length === 0) return [];
  const items = panels.map(({ item }) => item);
  const scenarios = await readScenarios(store, items);
  const draws = drawnInTurn(await readDraws(store, criterion.key), new Set(items), early);
  return panels.flatMap((panel) => {
    const scenario = scenarios.get(panel.item);
    return scenario === undefined ? [] : { ...panel, scenario, draws: draws.get(panel.item) ?? [] };
  });
}

/** Every item that has a label for this question, or `only` that item. */
export async function readPanels(store: Store, criterion: Asked, only?: string): Promise<Panel[]> {
  const question = questionHash(criterion);
  const all = await (only === undefined ? readLabels(store, criterion.key) : readItemLabels(store, [only]));
  const answers = all.filter((label) => label.criterion === criterion.key && label.question === question);
  if (answers.length === 0) return [];
  const sizes = await readPanelSizes(store, criterion, only);
  return [...groupBy(answers, ({ item }) => item)].map(([item, labels]) => {
    const size = sizes.get(item) ?? 1;
    const standing = standingOf(labels, size);
    const isHeard = standing !== 'incomplete' || new Set(labels.map(({ reviewer }) => reviewer)).size >= size;
    return { item, labels, standing, isHeard };
  });
}

/** An early majority does not settle a panel: the easy items would be counted first, and flatter the judge. */
function standingOf(labels: Label[], size: number): Panel['standing'] {
  const blind = labels.filter(({ stage }) => stage === 'blind');
  const lead = 2 * blind.filter(({ outcome }) => outcome === 'fail').length - blind.length;
  const isComplete = blind.length >= size;
  if (isComplete && lead !== 0) return lead > 0 ? 'fail' : 'pass';
  const rulings = labels
    .filter(({ stage }) => stage === 'adjudicated')
    .sort((a, b) => a.at.localeCompare(b.at));
  return rulings.at(-1)?.outcome ?? (isComplete ? 'tied' : 'incomplete');
}
