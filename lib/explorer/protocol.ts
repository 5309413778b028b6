// The types of the HTTP API between the server and the page.

export type { Estimate } from '../evaluate/agreement.js';
export type { Label, Mention } from '../labelling/mention.js';
export type { Category, Context, ContextRule, Lexicon, TriggerKind } from '../lexicon/lexicon.js';
export type { PhraseList } from '../lexicon/phrases.js';
export type * from './requests.js';
export type * from './responses.js';
