import type { Address } from './address.js';
import type { Editor } from './editor.js';

export interface TabProps {
  editor: Editor;
  address: Address;
  /** The name of a category that is in the lexicon. */
  category: string;
}
