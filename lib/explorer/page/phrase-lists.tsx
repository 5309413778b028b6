import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatInteger } from '../../runtime/number-format.js';
import type { Category, PhraseList } from '../protocol.js';
import { ActionButton, PhraseText, RemoveButton } from './components.js';
import { LIST_NAMES } from './display-text.js';
import { submitChange } from './lexicon-actions.js';

/** Rendering more rows would add latency to every keystroke. */
const INITIAL_ROW_LIMIT = 200;

const LIST_DESCRIPTIONS: Record<PhraseList, string> = {
  terms: 'Each counts as a mention.',
  irrelevant: 'Never counted, nor is a term inside one.',
  skipped: 'Not suggested again. Labels are not affected.',
};

/** The category's phrases, most recently added first. */
export function PhraseLists({
  lists,
  category,
  onSearch,
}: {
  lists: Category;
  category: string;
  onSearch(phrase: string): void;
}): VNode {
  const [list, setList] = useState<PhraseList>('terms');
  const [rowLimit, setRowLimit] = useState(INITIAL_ROW_LIMIT);
  return (
    <aside aria-label="Lexicon">
      <div class="filters">
        {(Object.keys(LIST_NAMES) as PhraseList[]).map((listName) => (
          <button
            key={listName}
            type="button"
            class={LIST_NAMES[listName]}
            aria-pressed={listName === list}
            onClick={() => setList(listName)}
          >
            <b>{formatInteger(lists[listName].length)}</b>
            {LIST_NAMES[listName]}
          </button>
        ))}
      </div>
      <p class="hint">{LIST_DESCRIPTIONS[list]}</p>
      <ul class="entries">
        {[...new Set(lists[list].slice(-rowLimit))].reverse().map((phrase) => (
          <li key={phrase}>
            <button type="button" title="Show its examples and neighbours" onClick={() => onSearch(phrase)}>
              <PhraseText text={phrase} />
            </button>
            <RemoveButton
              phrase={phrase}
              onClick={() => submitChange({ kind: 'assignPhrase', category, phrase, from: list, list: null })}
            />
          </li>
        ))}
        {lists[list].length > rowLimit && (
          <li>
            <ActionButton variant="subtle" onClick={() => setRowLimit(Infinity)}>
              Show all
            </ActionButton>
          </li>
        )}
      </ul>
    </aside>
  );
}
