export interface Schema {
  type?: string;
  enum?: unknown[];
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  items?: Schema;
}

/** A stand-in model's answer to any JSON Schema. A list has an item for each of the texts. */
export function filled(schema: Schema, ...texts: string[]): unknown {
  const { anyOf, properties, items } = schema;
  if (schema.enum) return schema.enum[0];
  if (anyOf?.[0]) return filled(anyOf[0], ...texts);
  if (properties)
    return Object.fromEntries(
      Object.entries(properties).map(([name, part]) => [name, filled(part, ...texts)]),
    );
  if (items) return texts.map((_, at) => filled(items, ...texts.slice(at)));
  return { boolean: false, integer: 1, number: 1 }[schema.type ?? ''] ?? texts[0];
}
