const PATHS = {
  check: 'm3.5 8.5 3 3 6-7',
  cross: 'm4 4 8 8M12 4l-8 8',
  alert: 'M8 3v6M8 12.5v.01',
  question: 'M5.5 5.5a2.5 2.5 0 1 1 3.6 2.25C8.4 8.1 8 8.6 8 9.5M8 12.5v.01',
  dash: 'M5 8h6',
  pause: 'M6 4v8M10 4v8',
  spinner: 'M13 8a5 5 0 1 1-5-5',
  left: 'M10 3.5 5.5 8l4.5 4.5',
  right: 'M6 3.5 10.5 8 6 12.5',
  up: 'M8 13V3M4 7l4-4 4 4',
  down: 'M8 3v10M4 9l4 4 4-4',
  search: 'M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0M10.5 10.5l3 3',
  copy: 'M5.5 5.5h8v8h-8zM3 10.5h-.5v-8h8V3',
  download: 'M8 2.5v8M5 7.5l3 3 3-3M3 13.5h10',
  columns: 'M2.5 3h11v10h-11zM8 3v10',
  sun: 'M10.5 8a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0M8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7',
  moon: 'M13.5 9.5A5.75 5.75 0 1 1 6.5 2.5a5 5 0 0 0 7 7',
  keyboard: 'M1.5 4h13v8h-13zM4.5 6.75v.01M8 6.75v.01M11.5 6.75v.01M5.5 9.5h5',
};

export type IconName = keyof typeof PATHS;

/** Decorative: the words beside it carry the meaning. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg className="icon" data-icon={name} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
