import * as z from 'zod';
import { OptionError } from '../runtime/errors.js';
import { describeJsonSyntaxError, tryParseJson } from '../runtime/json.js';
import type { OptionShape } from '../runtime/option-metadata.js';
import { parseOptions } from '../runtime/options.js';
import { readSmallTextFile } from '../runtime/small-file.js';
import { type Command, UsageError } from './command.js';
import { loadCommands } from './commands.js';
import { selectFlagOptions } from './flags.js';

/** A config file can set every flag except --config. */
export function selectConfigOptions(command: Command): OptionShape {
  const { config: _, ...options } = selectFlagOptions(command.options);
  return options;
}

async function findUnknownKey(keys: string[]): Promise<string | undefined> {
  if (keys.length === 0) return undefined;
  const shapes = Array.from((await loadCommands()).values(), selectConfigOptions);
  return keys.find((key) => !shapes.some((shape) => Object.hasOwn(shape, key)));
}

/** Returns the options of `command` in a config file. One file can serve several commands, so theirs are ignored. */
export async function readConfig(path: string, command: Command): Promise<object> {
  const text = readSmallTextFile(path, 'config file');
  const config = tryParseJson(text);
  if (config === undefined) throw new UsageError(describeJsonSyntaxError(path, text));
  if (typeof config !== 'object' || config === null || Array.isArray(config)) {
    throw new UsageError(`${path} must contain a JSON object of options, such as { "sample": 20000 }`);
  }
  const shape = selectConfigOptions(command);
  const { own = [], other = [] } = Object.groupBy(Object.entries(config), ([key]) =>
    Object.hasOwn(shape, key) ? 'own' : 'other',
  );
  const unknownKey = await findUnknownKey(other.map(([key]) => key).filter((key) => key !== '$schema'));
  if (unknownKey !== undefined) {
    throw new UsageError(`${path}: there is no option ${unknownKey}; options are the flags in camelCase`);
  }
  const options = Object.fromEntries(own);
  try {
    parseOptions(z.object(Object.fromEntries(own.map(([key]) => [key, shape[key]]))), options);
  } catch (error) {
    throw error instanceof OptionError ? new UsageError(`${path}: ${error.message}`) : error;
  }
  return options;
}
