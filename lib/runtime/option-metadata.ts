// The metadata from which an option's flag, help line, JSON Schema and documented type are derived.

import * as z from 'zod';
import type { Message } from './errors.js';

export interface OptionMetadata {
  /**
   * A lower-case phrase without a full stop. It must suit both a help line and a doc comment. For a boolean, it
   * is an imperative, so that "do not" negates it.
   */
  description: Message;
  /** The name of the flag's value in the help. Defaults to `n` for an integer, `x` for a number, else `name`. */
  placeholder?: string;
  /** The heading under which the help lists the flag. */
  group?: string;
  /** Describes a default that is computed, or that is applied after validation. */
  defaultText?: Message;
  /** The meaning of `false`, for an option that otherwise takes a value. It gives the option a `--no-` flag too. */
  falseDescription?: string;
  /** The letter of the short flag. */
  shortName?: string;
  /** Whether repeating the flag builds an array. It always does if the schema accepts only arrays. */
  repeatable?: boolean;
  /** Whether the flag takes all the arguments up to the next flag. */
  variadic?: boolean;
  /** Converts the flag's text. `previous` is the result for its previous occurrence. */
  parseFlag?(text: string, previous: unknown): unknown;
  /** Whether the option has no flag. */
  libraryOnly?: boolean;
}

/** Schemas from `defineOption`, keyed by option name. */
export type OptionShape = Record<string, z.ZodType>;

const optionRegistry = z.registry<object>();
const typeRegistry = z.registry<{ typeName: string }>();

/**
 * Returns a copy of `schema` with metadata. Call it last, after `optional` or `default`. If `schema` is already
 * an option, the copy inherits the metadata that is not overridden.
 */
export function defineOption<Schema extends z.ZodType>(
  schema: Schema,
  description: Message,
  metadata?: Omit<OptionMetadata, 'description'>,
): Schema {
  const option = schema.clone();
  optionRegistry.add(option, { description, ...metadata });
  return option;
}

export function findOptionMetadata(schema: z.ZodType): OptionMetadata | undefined {
  return optionRegistry.get(schema) as OptionMetadata | undefined;
}

/** Throws if `schema`, the option named `key`, has no metadata. */
export function getOptionMetadata(key: string, schema: z.ZodType): OptionMetadata {
  const metadata = findOptionMetadata(schema);
  if (!metadata) throw new TypeError(`the option ${key} must be declared with defineOption`);
  return metadata;
}

/** Sets the TypeScript type that the published declarations give the input of `schema`. `z.custom` needs one. */
export function setTypeName<Schema extends z.ZodType>(schema: Schema, typeName: string): Schema {
  typeRegistry.add(schema, { typeName });
  return schema;
}

export function getTypeName(schema: z.ZodType): string | undefined {
  return typeRegistry.get(schema)?.typeName;
}

/** Returns the value that an omitted option takes, or undefined if it has none. */
export function getDefaultValue(schema: z.ZodType): unknown {
  if (schema instanceof z.ZodPipe) return getDefaultValue(schema.in as z.ZodType);
  return schema instanceof z.ZodDefault ? schema.def.defaultValue : undefined;
}

/** Returns the members of the input union of `schema` that JSON can represent, without their wrappers. */
export function listJsonAlternatives(schema: z.core.$ZodType): z.ZodType[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault)
    return listJsonAlternatives(schema.unwrap());
  if (schema instanceof z.ZodPipe) return listJsonAlternatives(schema.in);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap(listJsonAlternatives);
  if (schema instanceof z.ZodArray && schema.element instanceof z.ZodPipe)
    return listJsonAlternatives(schema.element).map((element) => schema.clone({ ...schema.def, element }));
  return schema instanceof z.ZodCustom ? [] : [schema as z.ZodType];
}
