// Prints the JSON Schema of --config files, from the options of the built commands. `npm run schema` saves it.

import * as z from 'zod';
import { loadCommands } from '../dist/cli/commands.js';
import { selectConfigOptions } from '../dist/cli/config.js';
import { describeDefault } from '../dist/cli/flags.js';
import { formatLibraryOption, renderMessage } from '../dist/runtime/errors.js';
import { getOptionMetadata, listJsonAlternatives } from '../dist/runtime/option-metadata.js';

function describeOption(key, schema) {
  const description = renderMessage(getOptionMetadata(key, schema).description);
  const defaultText = describeDefault(key, schema, formatLibraryOption);
  return defaultText === undefined ? description : `${description} (default: ${defaultText})`;
}

function toJsonSchema(schema) {
  const { $schema: _, ...jsonSchema } = z.toJSONSchema(schema, { io: 'input' });
  return jsonSchema;
}

/** Merges the declarations of one key, which can differ between commands. */
function buildProperty(key, declarations) {
  const byDescription = Map.groupBy(declarations, ({ schema }) => describeOption(key, schema));
  const description = Array.from(
    byDescription,
    ([text, group]) => `${group.map(({ commandName }) => commandName).join(', ')}: ${text}`,
  ).join('\n');
  const alternatives = declarations.flatMap(({ schema }) => listJsonAlternatives(schema)).map(toJsonSchema);
  const anyOf = [...new Map(alternatives.map((value) => [JSON.stringify(value), value])).values()];
  return { description, ...(anyOf.length > 1 ? { anyOf } : anyOf[0]) };
}

const declarations = [...(await loadCommands())]
  .filter(([, command]) => 'config' in command.options)
  .flatMap(([commandName, command]) =>
    Object.entries(selectConfigOptions(command)).map(([key, schema]) => ({ commandName, key, schema })),
  );
const byKey = Map.groupBy(declarations, ({ key }) => key);
const properties = [...byKey.keys()].sort().map((key) => [key, buildProperty(key, byKey.get(key))]);

const schema = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  title: 'Options for lexitail --config',
  type: 'object',
  properties: { $schema: { type: 'string' }, ...Object.fromEntries(properties) },
  additionalProperties: false,
};
console.log(JSON.stringify(schema, null, 2));
