// What the page shows. Some fields are stored in the URL fragment, so that they persist across reloads.

import { Observable } from './observable.js';

/** Phrases come from the notes, so they are kept out of the browser's history. */
const PERSISTENT_FIELDS = ['tab', 'category', 'label', 'context', 'section', 'find', 'note', 'case'] as const;

export type Address = { [Field in (typeof PERSISTENT_FIELDS)[number]]?: string } & {
  /** The search in the Explore tab. */
  query?: string;
  /** The phrase that the keys act on. If undefined, the first unjudged one after `judgedPhrase` is selected. */
  phrase?: string;
  judgedPhrase?: string;
};

function parseFragment(): Address {
  const parameters = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(PERSISTENT_FIELDS.map((field) => [field, parameters.get(field) ?? undefined]));
}

export const address = new Observable<Address>(parseFragment());

export function updateAddress(update: Address): void {
  const isNewCategory = 'category' in update && update.category !== address.value.category;
  address.updateValue({
    ...(isNewCategory && { query: undefined, phrase: undefined, judgedPhrase: undefined }),
    ...update,
  });
  const entries = PERSISTENT_FIELDS.map((field) => [field, address.value[field] ?? '']);
  const fragment = `#${new URLSearchParams(entries.filter(([, value]) => value !== ''))}`;
  if (fragment !== location.hash) history.replaceState(null, '', fragment);
}

addEventListener('hashchange', () => updateAddress(parseFragment()));
