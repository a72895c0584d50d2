import { expect, vi } from 'vitest';

const PATIENCE = { timeout: 30_000, interval: 25 };

/** Starts `countersign serve`, and returns a function from a path to a link that signs in and opens it. */
export async function serve(project, flags = [], env = {}) {
  const { output } = project.start(['serve', '--port', '0', '--json', ...flags], env);
  const { url } = await vi.waitFor(() => JSON.parse(output.stdout), PATIENCE);
  return (path) => {
    const link = new URL(path, url);
    link.searchParams.set('token', new URL(url).searchParams.get('token'));
    return link.href;
  };
}

export const eventually = (read) => expect.poll(read, PATIENCE);
export const see = (locator, text) => eventually(() => locator.textContent()).toMatch(text);
export const region = (page, name) => page.getByRole('region', { name, exact: true });
export const click = (within, name) => within.getByRole('link', { name }).first().click();
export const caseIds = (page) => region(page, 'Cases').locator('.row-link').allTextContents();
