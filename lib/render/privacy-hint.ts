import type { FormatOption } from '../runtime/errors.js';

/** If a result lists only common words, returns a line on how to list the others. */
export function formatCommonWordsHint(
  { commonWordsOnly }: { commonWordsOnly: boolean },
  formatOption: FormatOption,
): string | undefined {
  if (!commonWordsOnly) return undefined;
  return (
    `Patients could not be distinguished, so only common words are listed; for the rest, set ${formatOption('patientColumn')}, ` +
    `or ${formatOption('patientColumn', false)} if each note is from a different patient, or ${formatOption('minSources', 1)} if the text is not private.`
  );
}
