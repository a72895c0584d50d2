import { useKeys } from './use-keys.ts';

/** Moves the focus along the page's row links, so that Enter and the browser's own keys act on them. */
export function useRowKeys(): void {
  useKeys({ j: () => moveFocus(1), k: () => moveFocus(-1) });
}

function moveFocus(step: number): void {
  const links = [...document.querySelectorAll<HTMLElement>('.row-link')];
  const current = links.findIndex((link) => link.closest('tr')?.contains(document.activeElement));
  const next =
    current < 0 ? links.find((link) => link.getBoundingClientRect().top > 0) : links[current + step];
  next?.focus({ preventScroll: true });
  next?.closest('tr')?.scrollIntoView({ block: 'nearest' });
}
