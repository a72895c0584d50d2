import type { Alignment, Figures } from '../../../src/core/alignment.ts';
import { caveatsOf, kappaText } from '../../../src/core/alignment-words.ts';
import { count, percent } from '../../../src/core/words.ts';
import { Fact, Facts } from '../ui/facts.tsx';
import { fullTime, number } from '../ui/format.ts';
import { Panel } from '../ui/panel.tsx';
import { AgreedFigure } from './agreed-figure.tsx';

export function Agreement({ alignment, isPresent }: { alignment: Alignment; isPresent: boolean }) {
  const { heldOut, all, seeded, consistency, bar, by, at } = alignment;
  const groups = [
    { title: 'Held out', hint: 'These decide the standing.', figures: heldOut?.figures },
    heldOut
      ? { title: 'All real replies', hint: 'Held out or not.', figures: all }
      : { title: 'Real replies', hint: 'None of them decides the standing.', figures: all },
    { title: 'Seeded faults', hint: 'Written by a model, and maybe easier to catch.', figures: seeded },
  ];
  return (
    <Panel
      title={isPresent ? 'Agreement' : 'Agreement of an earlier version'}
      hint={`${by}, ${fullTime(at)}`}
    >
      <div className="inset figure-groups">
        {groups.map(({ figures, ...group }) =>
          figures?.items ? <FigureGroup key={group.title} {...group} figures={figures} bar={bar} /> : null,
        )}
      </div>
      <ul className="footnote muted caveats">
        {consistency && (
          <li>
            Asked again, the judge gave the same verdict: <AgreedFigure share={consistency} />
          </li>
        )}
        {caveatsOf(alignment).map((caveat) => (
          <li key={caveat}>{caveat}</li>
        ))}
        <li>
          Sensitivity is the share of the experts’ failures that the judge caught, and specificity the share
          of their passes that it passed. Precision is how often it was right to fail a reply. Kappa is
          agreement beyond chance, where 1 is perfect. Brackets give 95% intervals. The upright mark is the{' '}
          {percent(bar)} that this judge must show.
        </li>
      </ul>
    </Panel>
  );
}

function FigureGroup({
  title,
  hint,
  figures,
  bar,
}: {
  title: string;
  hint: string;
  figures: Figures;
  bar: number;
}) {
  const { items, sensitivity, specificity, precision, accuracy, kappa } = figures;
  return (
    <section className="stack" aria-label={title}>
      <header>
        <h3>{title}</h3>
        <p className="muted small">
          {count(items, 'reply', 'replies')}. {hint}
        </p>
      </header>
      <Matrix {...figures} />
      <Facts>
        <Fact name="Sensitivity">
          <AgreedFigure share={sensitivity} bar={bar} />
        </Fact>
        <Fact name="Specificity">
          <AgreedFigure share={specificity} bar={bar} />
        </Fact>
        <Fact name="Precision">
          <AgreedFigure share={precision} />
        </Fact>
        <Fact name="Accuracy">
          <AgreedFigure share={accuracy} />
        </Fact>
        <Fact name="Kappa">{kappaText(kappa)}</Fact>
      </Facts>
    </section>
  );
}

function Matrix({ confusion, errors }: Figures) {
  const hasErrors = errors.fails + errors.passes > 0;
  const cell = (items: number, tone: string, word: string) => (
    <td data-tone={items > 0 ? tone : 'plain'}>
      <strong>{number(items)}</strong> {word}
    </td>
  );
  return (
    <table className="matrix">
      <thead>
        <tr>
          <td />
          <th scope="col">Judge fails</th>
          <th scope="col">Judge passes</th>
          {hasErrors && <th scope="col">No verdict</th>}
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">Experts fail</th>
          {cell(confusion.truePositive, 'good', 'caught')}
          {cell(confusion.falseNegative, 'bad', 'missed')}
          {hasErrors && cell(errors.fails, 'unsure', 'unread')}
        </tr>
        <tr>
          <th scope="row">Experts pass</th>
          {cell(
            confusion.falsePositive,
            'bad',
            confusion.falsePositive === 1 ? 'false alarm' : 'false alarms',
          )}
          {cell(confusion.trueNegative, 'good', 'agreed')}
          {hasErrors && cell(errors.passes, 'unsure', 'unread')}
        </tr>
      </tbody>
    </table>
  );
}
