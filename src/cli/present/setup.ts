import { count } from '../../core/words.ts';
import type { Diagnosis } from '../../setup/doctor/diagnose.ts';
import type { Started } from '../../setup/init/start-project.ts';
import type { Pack } from '../../setup/packs.ts';
import { paint, wrap } from '../terminal.ts';
import { hanging } from './text.ts';

const MARKS = {
  ok: ['green', 'ok     '],
  warning: ['yellow', 'warning'],
  problem: ['red', 'problem'],
} as const;

const item = (label: string, width: number, text: string) => hanging(`  ${label}`, width + 3, text);

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [[paint('bold', title), ...lines].join('\n')] : [];
}

export function presentStart({ noticed, files, suites, next }: Started): string {
  return [
    ...section(
      'Noticed',
      noticed.map((text) => item('-', 1, text)),
    ),
    ...section('Wrote', [wrap(files.join(', '), '  ')]),
    ...section('Added suites', suites.length > 0 ? [wrap(suites.join(', '), '  ')] : []),
    ...section(
      'Next',
      next.map((text, index) => item(`${index + 1}.`, 2, text)),
    ),
  ].join('\n\n');
}

export function presentPacks({ packs }: { packs: Pack[] }): string {
  const width = Math.max(...packs.map(({ name }) => name.length)) + 1;
  const lines = packs.map(({ name, description }) => item(name.padEnd(width), width, description));
  return `${lines.join('\n')}\n\nAdd one with \`countersign init --pack NAME\`.`;
}

export function presentDiagnosis({ ok, findings }: Diagnosis): string {
  const sections = [...new Set(findings.map(({ area }) => area))].flatMap((area) =>
    section(
      area.replace(/^./, (first) => first.toUpperCase()),
      findings
        .filter((finding) => finding.area === area)
        .map(({ status, message }) => item(paint(MARKS[status][0], MARKS[status][1]), 7, message)),
    ),
  );
  const total = (wanted: string) => count(findings.filter(({ status }) => status === wanted).length, wanted);
  const advice = ok
    ? ''
    : ' Run `countersign doctor` again once they are fixed: a faulty file or entry may hide more.';
  return `${sections.join('\n')}\n\n${total('problem')}, ${total('warning')}.${advice}`;
}
