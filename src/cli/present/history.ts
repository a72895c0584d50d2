import type { CorrectedRate } from '../../core/corrected.ts';
import { rateText } from '../../core/rate-text.ts';
import { isFiltered, type Run } from '../../core/run.ts';
import { count, listOf } from '../../core/words.ts';
import type { Pruned } from '../../gate/prune-runs.ts';
import type { RunDiff } from '../../runs/history/diff-runs.ts';
import type { ShownRun } from '../../runs/history/read-history.ts';
import type { Restored } from '../../runs/history/restore-prompts.ts';
import type { ListedRun, RunListFilter } from '../../store/run-list.ts';
import type { Invocation } from '../perform.ts';
import { oneLine, paint, printable, wrap } from '../terminal.ts';
import { presentCorrected } from './corrected.ts';
import { presentEvaluation, VERDICT_STYLES } from './evaluation.ts';
import { type TableCell, table } from './table.ts';
import { andMore, type Part, paragraphs, timeText } from './text.ts';

export function presentRunList(
  { total, runs }: { total: number; runs: ListedRun[] },
  filter: RunListFilter,
): string {
  if (total === 0 && (filter.target ?? filter.kind) !== undefined)
    return 'No run matches. List them all with `countersign runs`.';
  if (total === 0) return 'There are no runs. Start one with `countersign run`.';
  const rows = runs.map((listed): TableCell[] => {
    const { run, verdict } = listed;
    const { kind, candidate, selection } = run.plan;
    const state =
      run.status === 'finished' && verdict ? { text: verdict, style: VERDICT_STYLES[verdict] } : run.status;
    const label = oneLine(run.name ?? run.note ?? '', 30);
    return [
      run.id,
      timeText(run.createdAt),
      `${kind}${isFiltered(selection) ? '*' : ''} ${oneLine(candidate.name, 20)}`,
      state,
      headline(listed),
      label,
    ];
  });
  const notes = [
    runs.some(({ run }) => isFiltered(run.plan.selection)) && '* It took only some of the cases.',
    andMore(total, runs.length, 'a higher --limit'),
  ].filter(Boolean);
  return [
    table([['run', 'started', 'of', 'verdict', 'optimizing or worst criterion', 'name'], ...rows]),
    ...notes,
  ].join('\n');
}

function headline({ run, suites }: ListedRun): string {
  const optimizing = run.plan.suites.flatMap(({ criteria }) =>
    criteria.filter(({ role }) => role === 'optimize').map(({ name }) => name),
  );
  const all = suites.flatMap(({ criteria }) => criteria).sort((a, b) => a.rate - b.rate);
  const shown = all.find(({ criterion }) => optimizing.includes(criterion)) ?? all[0];
  return shown ? `${oneLine(shown.criterion, 20)} ${rateText(shown)}` : '';
}

export function presentRun(
  { run, report, failures, corrected }: ShownRun & { corrected: CorrectedRate[] },
  invocation: Invocation,
): string {
  const { done, total } = run.progress;
  const results = report
    ? presentEvaluation({ ...report, failures }, invocation)
    : `Run ${run.id} is ${run.status} at ${done} of ${count(total, 'sample')}, and has no report yet.`;
  return paragraphs([results, presentCorrected(corrected), particulars(run)]);
}

function particulars({ name, note, createdAt, createdBy, git, plan }: Run): string {
  const { candidate, judges, suites, regradeOf } = plan;
  const rows: [string, Part][] = [
    ['Name', name],
    ['Note', note],
    ['Started', `${timeText(createdAt)} by ${createdBy}`],
    [
      'Commit',
      git &&
        [git.commit.slice(0, 12), git.branch && `on ${git.branch}`, git.dirty && 'with uncommitted changes']
          .filter(Boolean)
          .join(' '),
    ],
    ['Target', `${candidate.name} (${candidate.kind}), version ${candidate.version.slice(0, 12)}`],
    ['Replies', regradeOf && `from run ${regradeOf}`],
    ['Model', candidate.model !== undefined && JSON.stringify(candidate.model)],
    ['Options', candidate.options && JSON.stringify(candidate.options)],
    [
      'Prompts',
      Object.entries(candidate.prompts)
        .map(([prompt, { path }]) => `${prompt} (${path})`)
        .join(', '),
    ],
    [
      'Judges',
      Object.entries(judges)
        .map(([judge, identity]) => `${judge} ${JSON.stringify(identity)}`)
        .join(', '),
    ],
    [
      'Rubrics',
      [...new Set(suites.flatMap(({ rubrics }) => Object.values(rubrics).map(({ path }) => path)))].join(
        ', ',
      ),
    ],
  ];
  return rows
    .flatMap(([label, text]) => (text ? `${paint('dim', label.padEnd(8))} ${oneLine(text)}` : []))
    .join('\n');
}

export function presentDiff({ from, to, settings, files, cases }: RunDiff): string {
  const valueText = (value: unknown) =>
    oneLine(value === null ? 'none' : typeof value === 'string' ? value : JSON.stringify(value));
  const patchLine = (line: string) =>
    paint(line.startsWith('+') ? 'green' : line.startsWith('-') ? 'red' : undefined, line);
  const sections = [
    settings
      .map(({ name, before, after }) => `${oneLine(name)}: ${valueText(before)} → ${valueText(after)}`)
      .join('\n'),
    ...files.map(
      ({ kind, name, patch }) =>
        `${paint('bold', `${kind} ${oneLine(name)}`)}\n${printable(patch).trimEnd().split('\n').map(patchLine).join('\n')}`,
    ),
    ...cases.map(({ suite, ...changes }) => {
      const lines = Object.entries(changes).flatMap(([change, ids]) =>
        ids.length > 0 ? wrap(`${ids.length} ${change}: ${listOf(ids)}`, '  ') : [],
      );
      return [paint('bold', `cases of ${oneLine(suite)}`), ...lines].join('\n');
    }),
  ].filter(Boolean);
  const changes = sections.length > 0 ? sections : ['The same versions of everything took part in both.'];
  return [...changes, paint('dim', `For the results, use \`countersign compare ${from} ${to}\`.`)].join(
    '\n\n',
  );
}

export function presentRestored({ run, prompts }: { run: string; prompts: Restored[] }): string {
  return prompts
    .map(({ path, changed, copy }) =>
      oneLine(
        `${path} ${changed ? 'is restored to' : 'already has'} its text in run ${run}.${copy ? ` What it replaced is in ${copy}.` : ''}`,
      ),
    )
    .join('\n');
}

export function presentPruned({ deleted, spared, dryRun }: Pruned): string {
  const ids = deleted.length > 0 ? `: ${listOf(deleted, 20)}` : '';
  return [
    `${dryRun ? 'Would delete' : 'Deleted'} ${count(deleted.length, 'run')}${ids}.`,
    ...spared.map(({ run, because }) => `Kept ${run}: ${because}.`),
  ].join('\n');
}
