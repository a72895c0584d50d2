import { type Case, openingMessages } from '../../core/case.ts';
import type { Block } from '../../grading/blocks.ts';
import { dialogueBlocks } from '../../grading/blocks.ts';
import type { Embedder, Vector } from '../../models/embedder.ts';
import { casesOfSuite } from '../../project/cases/cases-of-suite.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { withCache } from '../../store/with-cache.ts';
import type { Writer } from './open-writer.ts';

/** The distinct cases of every suite, in the order of their hashes: any first few are a fair sample. */
export async function developmentCases({ project, signal }: Workspace): Promise<Case[]> {
  const byHash = new Map<string, Case>();
  for (const name of Object.keys(project.config.suites)) {
    const { cases } = await casesOfSuite(project, name, signal);
    for (const each of cases) byHash.set(each.hash, each);
  }
  return [...byHash.values()].sort((a, b) => (a.hash < b.hash ? -1 : 1));
}

/** Summarises and embeds cases as conversations are, so that the two can be compared. One with no summary is left out. */
export async function embedCases(
  { store, signal }: Workspace,
  { writer, embedder }: { writer: Writer; embedder: Embedder },
  cases: Case[],
): Promise<Vector[]> {
  const summaries = await writer.calls.map(cases, (each) =>
    // Erasure would not find the summary of a patient's own record, so that is not kept.
    each.subject === undefined
      ? withCache(store, { scope: writer.cacheScope, owner: null }, (cache) =>
          writer.summarise(materialOf(each), cache),
        )
      : writer.summarise(materialOf(each)),
  );
  return embedder.embed(
    summaries.flatMap((asked) => ('value' in asked ? asked.value : [])),
    signal,
  );
}

function materialOf({ input }: Case): Block[] {
  const said = dialogueBlocks(openingMessages(input));
  return input.kind === 'brief' ? [{ name: 'situation', text: input.brief.scenario }, ...said] : said;
}
