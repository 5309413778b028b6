// Derives flags and their help lines from option declarations.

import { Option } from 'commander';
import * as z from 'zod';
import { type FormatOption, formatFlag, renderMessage } from '../runtime/errors.js';
import {
  getDefaultValue,
  getOptionMetadata,
  listJsonAlternatives,
  type OptionShape,
} from '../runtime/option-metadata.js';

/** Returns the options of `shape` that have a flag. */
export function selectFlagOptions(shape: OptionShape): OptionShape {
  return Object.fromEntries(
    Object.entries(shape).filter(([key, schema]) => !getOptionMetadata(key, schema).libraryOnly),
  );
}

/** Returns the default as text, or undefined if there is none, or it is a boolean or an empty collection. */
export function describeDefault(
  key: string,
  schema: z.ZodType,
  formatOption: FormatOption,
): string | undefined {
  const { defaultText } = getOptionMetadata(key, schema);
  if (defaultText) return renderMessage(defaultText, formatOption);
  const value = getDefaultValue(schema);
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}

/** Returns `text` unchanged unless it is a number, so that validation reports it. */
function parseNumber(text: string): number | string {
  return text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text);
}

function appendValue(text: string, previous: string[] = []): string[] {
  return [...previous, text];
}

function inferPlaceholder(valueSchema: z.ZodType | undefined): string {
  if (!(valueSchema instanceof z.ZodNumber)) return 'name';
  return valueSchema.isInt ? 'n' : 'x';
}

function createMainFlag(key: string, schema: z.ZodType): Option {
  const metadata = getOptionMetadata(key, schema);
  const alternatives = listJsonAlternatives(schema);
  const valueSchema = alternatives.length === 1 ? alternatives[0] : undefined;
  const {
    placeholder = inferPlaceholder(valueSchema),
    repeatable = valueSchema instanceof z.ZodArray,
    parseFlag = repeatable ? appendValue : valueSchema instanceof z.ZodNumber ? parseNumber : undefined,
    shortName,
    variadic,
  } = metadata;
  const isNegated = getDefaultValue(schema) === true;

  const shortFlag = shortName ? `-${shortName}, ` : '';
  const valueSyntax = valueSchema instanceof z.ZodBoolean ? '' : ` <${placeholder}${variadic ? '...' : ''}>`;
  const defaultText = describeDefault(key, schema, formatFlag);
  const annotations = [
    !schema.isOptional() && 'required',
    repeatable && 'repeatable',
    valueSchema instanceof z.ZodEnum && `choices: ${valueSchema.options.join(', ')}`,
    defaultText !== undefined && `default: ${defaultText}`,
  ].filter(Boolean);
  const description = `${isNegated ? 'do not ' : ''}${renderMessage(metadata.description, formatFlag)}`;

  const flag = new Option(
    `${shortFlag}${formatFlag(key, !isNegated)}${valueSyntax}`,
    annotations.length > 0 ? `${description} (${annotations.join('; ')})` : description,
  );
  if (parseFlag) flag.argParser(parseFlag as (text: string, previous: unknown) => unknown);
  return flag;
}

export function createFlags(key: string, schema: z.ZodType): Option[] {
  const { falseDescription, group } = getOptionMetadata(key, schema);
  const flags = [createMainFlag(key, schema)];
  if (falseDescription) flags.push(new Option(formatFlag(key, false), falseDescription));
  return group ? flags.map((flag) => flag.helpGroup(`${group}:`)) : flags;
}
