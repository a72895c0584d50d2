/** The opening tags of this name in a workbook's XML, under any namespace prefix. */
export function tags(xml: string, name: string): string[] {
  return xml.match(new RegExp(`<(?:\\w+:)?${name}\\s[^<]*`, 'g')) ?? [];
}

export function attribute(tag: string, name: string): string | undefined {
  return new RegExp(`[\\s:]${name}=(["'])(.*?)\\1`).exec(tag)?.[2];
}
