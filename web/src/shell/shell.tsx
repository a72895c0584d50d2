import { Link, Navigate, Outlet, useLocation, useMatches } from '@tanstack/react-router';
import icon from '../../icon.svg';
import { SignedIn } from '../accounts/signed-in.tsx';
import { useMe } from '../accounts/use-me.ts';
import { RequestError } from '../data/request-error.ts';
import { snapshot } from '../data/source.ts';
import { useApi } from '../data/use-api.ts';
import { Problem } from './problem.tsx';
import { SavedNote } from './saved-note.tsx';
import { ShortcutHelp } from './shortcut-help.tsx';
import { ThemeToggle } from './theme-toggle.tsx';

/** Each with the route that it needs. */
const SECTIONS = [
  ['Runs', '/', 'runs'],
  ['Cases', '/cases', 'coverage'],
  ['Review', '/review', 'queues'],
  ['Judges', '/judges', 'judges'],
  ['Rubrics', '/rubrics', 'rubrics'],
  ['Production', '/production', 'productionActivity'],
  ['Triage', '/triage', 'backlog'],
  ['Audit', '/audit', 'audit'],
  ['People', '/people', 'people'],
] as const;

export function Shell() {
  const project = useApi('project', {}).data;
  return (
    <>
      <header className="bar">
        <Link to="/" className="brand">
          <img src={icon} alt="" width={20} height={20} />
          <span>Countersign</span>
        </Link>
        {project && <span className="project truncate">{project.name}</span>}
        {!snapshot && <Sections />}
        <div className="row push">
          <ShortcutHelp />
          <ThemeToggle />
          <SignedIn />
        </div>
      </header>
      <main>
        {snapshot && <SavedNote snapshot={snapshot} />}
        <Page />
      </main>
    </>
  );
}

function Sections() {
  const { person, may } = useMe();
  const isInRun = useLocation({ select: ({ pathname }) => /^\/(runs|compare)\b/.test(pathname) });
  const open = SECTIONS.filter(([, , route]) => may(route) && (person || route !== 'people'));
  return (
    <nav aria-label="Sections">
      {open.map(([label, to]) => (
        <Link
          key={to}
          to={to}
          className="button quiet"
          activeOptions={{ includeSearch: false }}
          aria-current={(to === '/' && isInRun) || undefined}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}

/** What a page offers depends on who is signed in. Once their session has ended, it leaves the screen. */
function Page() {
  const { data: me, error } = useApi('me', {});
  // The route that the outlet would show, which lags behind the address.
  const path = useMatches({ select: (matches) => matches.at(-1)?.routeId });
  if (snapshot || path === '/join') return <Outlet />;
  if (error && (!me || (error instanceof RequestError && error.status === 401)))
    return <Problem error={error} />;
  if (!me) return null;
  if (path === '/' && !me.may.includes('runs')) return <Navigate to="/review" replace />;
  return <Outlet />;
}
