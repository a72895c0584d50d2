import {
  type CoverageCell,
  cellName,
  floorText,
  gridOf,
  type SuiteCoverage,
} from '../../../src/core/coverage.ts';
import { count, percent } from '../../../src/core/words.ts';
import { Tag, type Tone } from '../ui/badge.tsx';
import { number } from '../ui/format.ts';
import { Scroller } from '../ui/scroller.tsx';

interface Props {
  coverage: SuiteCoverage;
  chosen?: CoverageCell;
  onChoose(name: string | undefined): void;
}

function stateOf({ cases, missing, impossible }: CoverageCell): { tone: Tone; words: string } {
  if (impossible) return { tone: 'plain', words: cases > 0 ? `impossible, but has ${cases}` : 'impossible' };
  if (missing === 0) return { tone: 'good', words: 'enough' };
  return { tone: cases === 0 ? 'bad' : 'unsure', words: `needs ${number(missing)} more` };
}

export function CoverageGrid({ coverage, chosen, onChoose }: Props) {
  const { corner, across, rows } = gridOf(coverage);
  return (
    <Scroller>
      <table className="list coverage">
        <thead>
          <tr>
            <th scope="col">
              {corner}, by {across?.name}
            </th>
            {across?.values.map((value) => (
              <th scope="col" key={value}>
                {value}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, cells }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {cells.map((cell) => {
                const { tone, words } = stateOf(cell);
                return (
                  <td key={cellName(cell)}>
                    {cell.impossible ? (
                      <span className="muted small">{words}</span>
                    ) : (
                      <button
                        type="button"
                        data-tone={tone}
                        aria-pressed={cell === chosen}
                        onClick={() => onChoose(cell === chosen ? undefined : cellName(cell))}
                      >
                        <strong>{count(cell.cases, 'case')}</strong> <span>{words}</span>{' '}
                        {cell.drafts > 0 && <span>{count(cell.drafts, 'draft')}</span>}
                      </button>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

export function CellList({ heading, cells }: { heading: string; cells: CoverageCell[] }) {
  return (
    <Scroller>
      <table className="list cell-list">
        <thead>
          <tr>
            <th scope="col">{heading}</th>
            <th scope="col" className="figure">
              Cases
            </th>
            <th scope="col">State</th>
            <th scope="col">Floor to be shown</th>
            <th scope="col" className="figure">
              Highest it can show
            </th>
            <th scope="col" className="figure">
              Drafts
            </th>
          </tr>
        </thead>
        <tbody>
          {cells.map((cell) => (
            <tr key={cellName(cell)}>
              <th scope="row">{cellName(cell)}</th>
              <td className="figure">{number(cell.cases)}</td>
              <td>
                <Tag tone={stateOf(cell).tone}>{stateOf(cell).words}</Tag>
              </td>
              <td>{floorText(cell)}</td>
              <td className="figure">{cell.supports > 0 && percent(cell.supports)}</td>
              <td className="figure">{cell.drafts > 0 && number(cell.drafts)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
