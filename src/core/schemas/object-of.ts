import * as z from 'zod';

/** The compiler demands one schema for each member of the type, optional ones included, and no other. */
export type Shape<Type> = { [Key in keyof Required<Type>]: z.ZodType<Type[Key]> };

/** The schema of a type that is declared elsewhere. With an `id`, the OpenAPI document names it. */
export function objectOf<Type>(shape: Shape<Type>, id?: string): z.ZodType<Type> {
  const schema = z.object(shape as z.ZodRawShape);
  return (id ? schema.meta({ id }) : schema) as z.ZodType<Type>;
}

/** One member of a tagged union. */
export type Variant<Union, Tag> = Extract<Union, { kind: Tag } | { status: Tag }>;
