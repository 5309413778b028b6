export { createMentionFinder, findMentions, type MentionFinder } from './find.js';
export { type LabelRow, label } from './label.js';
export type { Label, Mention, Trigger } from './mention.js';
export type { FindOptions, LabelOptions } from './options.js';
