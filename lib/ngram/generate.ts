import { OptionError } from '../runtime/errors.js';
import { splitLines } from '../runtime/lines.js';
import { formatInteger } from '../runtime/number-format.js';
import { parseOptions } from '../runtime/options.js';
import type { Path } from '../runtime/path.js';
import { Task } from '../runtime/task.js';
import { tokenizeText } from '../text/pieces.js';
import { type NgramModel, runWithModel } from './model.js';
import { loadNative } from './native.js';
import { type GenerateOptions, generateSchema, MAX_GENERATED_WORDS } from './options.js';
import { resolveVariant } from './tokenizer.js';

/**
 * Samples notes from `model`, each as space-separated words. They can reproduce passages of the training notes,
 * so they are equally sensitive.
 */
export async function generateNotes(model: NgramModel | Path, options?: GenerateOptions): Promise<string[]> {
  const settings = parseOptions(generateSchema, options);
  const { notes, maxWords, seed, threads } = settings;
  if (notes * maxWords > MAX_GENERATED_WORDS)
    throw new OptionError(
      'notes',
      (formatOption) =>
        `(${notes}) times ${formatOption('maxWords')} (${maxWords}) must not exceed ${formatInteger(MAX_GENERATED_WORDS)} words; lower either option`,
    );
  return Task.run(settings, (task) =>
    runWithModel(task, model, threads, async (state) => {
      const prompt = settings.prompt ? tokenizeText(settings.prompt, resolveVariant(state, settings)) : [];
      const lines = await task.runJob(
        () =>
          loadNative().generateNotes({ model: state.model.handle, prompt, notes, maxWords, seed, threads }),
        (done) => ({ phase: 'write', done, total: notes }),
      );
      return splitLines(lines, task);
    }),
  );
}
