/** `?a=1&b=2`, or nothing. Values are plain text both ways, so an id such as `007` or `true` survives. */
export function queryString(values: object): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `?${new URLSearchParams(given)}` : '';
}

export function parseQuery(text = ''): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(text));
}
