import type { Trend } from '../../../src/server/api/types.ts';
import { fullTime, rateInWords } from '../ui/format.ts';

const HEIGHT = 48;
const MARGIN = 4;

/** Two or more runs' rates with their intervals. The line is dashed where the cases or the grading changed. */
export function TrendLine({ points }: Pick<Trend, 'points'>) {
  const bottom = Math.min(0.9, ...points.map(({ lower }) => lower));
  const x = (index: number) => `${2 + (index / (points.length - 1)) * 96}%`;
  const y = (rate: number) => MARGIN + ((1 - rate) / (1 - bottom)) * (HEIGHT - 2 * MARGIN);
  return (
    <svg
      className="trend-line"
      height={HEIGHT}
      role="img"
      aria-label={`Pass rate over ${points.length} runs`}
    >
      {points.map((point, index) => {
        const before = points[index - 1];
        const changed = point.casesChanged || point.criterionChanged;
        return (
          <g key={point.run}>
            <title>
              {`${point.name ?? point.run}, ${fullTime(point.createdAt)}\n${rateInWords(point)}${changed ? '\nThe cases or the grading changed.' : ''}`}
            </title>
            <line className="interval" x1={x(index)} x2={x(index)} y1={y(point.lower)} y2={y(point.upper)} />
            {before && (
              <line
                strokeDasharray={changed ? '2 4' : undefined}
                x1={x(index - 1)}
                x2={x(index)}
                y1={y(before.rate)}
                y2={y(point.rate)}
              />
            )}
            <circle cx={x(index)} cy={y(point.rate)} r={index === points.length - 1 ? 3 : 2} />
          </g>
        );
      })}
    </svg>
  );
}
