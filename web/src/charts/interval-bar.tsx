interface Props {
  value: number;
  lower: number;
  upper: number;
  /** The axis runs from `-reach` to `reach`. */
  reach: number;
}

/** A change and its interval against zero. Decorative: the figures stand beside it. */
export function IntervalBar({ value, lower, upper, reach }: Props) {
  const x = (at: number) => `${50 + (at / reach) * 46}%`;
  return (
    <svg className="interval-bar" aria-hidden="true">
      <line className="zero" x1="50%" x2="50%" y1="0" y2="100%" />
      <line className="interval" x1={x(lower)} x2={x(upper)} y1="50%" y2="50%" />
      <circle cx={x(value)} cy="50%" r="3.5" />
    </svg>
  );
}
