import { formatInputName, type IgnoredInput, type IgnoreReason } from '../io/ignored-input.js';
import { printMessage } from './output.js';

/** For each reason. A directory may hold thousands of images or checksum files. */
const MAX_LISTED_INPUTS = 20;

/** Returns a callback that names each ignored input on standard error, once even if the source is read again. */
export function createIgnoredInputPrinter(): (input: IgnoredInput) => void {
  const namesByReason = new Map<IgnoreReason, Set<string>>();
  return (input) => {
    const { reason } = input;
    const names = namesByReason.getOrInsertComputed(reason, () => new Set());
    const name = formatInputName(input);
    if (names.has(name) || names.size > MAX_LISTED_INPUTS) return;
    const isListed = names.add(name).size <= MAX_LISTED_INPUTS;
    printMessage(`Ignored ${isListed ? name : 'more inputs, which are not listed'} (${reason}).`);
  };
}
