import type * as z from 'zod';
import type { OptionShape } from '../runtime/option-metadata.js';
import type { Progress } from '../runtime/task.js';

type OptionValues<Shape extends OptionShape> = z.input<z.ZodObject<Shape>>;

/**
 * The validated values of the flags and of the config file. Defaults are not applied, so that the library can tell
 * which options were set.
 */
export type CommandOptions<Shape extends OptionShape> = {
  [Key in keyof OptionValues<Shape> as Exclude<Key, 'config'>]: Exclude<OptionValues<Shape>[Key], URL>;
} & {
  signal: AbortSignal;
  onProgress?: (progress: Progress) => void;
};

/**
 * A command parses, calls the library and prints. `runCommand` imports the library, so that --help starts quickly.
 */
export interface Command<Shape extends OptionShape = OptionShape> {
  /** Descriptions keyed by argument, in commander's syntax. */
  arguments: Record<string, string>;
  summary: string;
  /** Each has a flag, unless it is `libraryOnly`. */
  options: Shape;
  /** Example arguments, without the command name. */
  examples: string[];
  runCommand(args: string[], options: CommandOptions<Shape>): Promise<void>;
}

/** Infers the type of the options of `runCommand` from `command.options`. */
export function defineCommand<Shape extends OptionShape>(command: Command<Shape>): Command {
  return command as Command;
}

/** An invalid combination of flags and arguments. */
export class UsageError extends Error {}
