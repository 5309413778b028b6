import type { Command } from './command.js';

/** Keyed by full name, in the order that --help lists them. */
const COMMAND_LOADERS: Record<string, () => Promise<{ command: Command }>> = {
  analyze: () => import('./commands/analyze.js'),
  compare: () => import('./commands/compare.js'),
  count: () => import('./commands/count.js'),
  merge: () => import('./commands/merge.js'),
  fit: () => import('./commands/fit.js'),
  inspect: () => import('./commands/inspect.js'),
  annotate: () => import('./commands/annotate.js'),
  duplicates: () => import('./commands/duplicates.js'),
  sections: () => import('./commands/sections.js'),
  tokens: () => import('./commands/tokens.js'),
  deid: () => import('./commands/deid.js'),
  'deid train': () => import('./commands/deid/train.js'),
  'deid evaluate': () => import('./commands/deid/evaluate.js'),
  simulate: () => import('./commands/simulate.js'),
  'simulate notes': () => import('./commands/simulate/notes.js'),
  plan: () => import('./commands/plan.js'),
  'ngram train': () => import('./commands/ngram/train.js'),
  'ngram perplexity': () => import('./commands/ngram/perplexity.js'),
  'ngram generate': () => import('./commands/ngram/generate.js'),
  'topics train': () => import('./commands/topics/train.js'),
  'topics infer': () => import('./commands/topics/infer.js'),
  'topics cluster': () => import('./commands/topics/cluster.js'),
  'mine embed': () => import('./commands/mine/embed.js'),
  'mine similar': () => import('./commands/mine/similar.js'),
  'mine suggest': () => import('./commands/mine/suggest.js'),
  'mine import': () => import('./commands/mine/import.js'),
  'mine explore': () => import('./commands/mine/explore.js'),
  'mine label': () => import('./commands/mine/label.js'),
  'mine sample': () => import('./commands/mine/sample.js'),
  'mine train': () => import('./commands/mine/train.js'),
  'mine predict': () => import('./commands/mine/predict.js'),
  'mine evaluate': () => import('./commands/mine/evaluate.js'),
};

/**
 * Loads the command or group named `topLevelName`, or all commands if there is no such name. Loading a command
 * constructs its schemas, which would add to the start-up time of the others.
 */
export async function loadCommands(topLevelName?: string): Promise<Map<string, Command>> {
  const allNames = Object.keys(COMMAND_LOADERS);
  const matchingNames = allNames.filter((name) => name.split(' ')[0] === topLevelName);
  const commands = new Map<string, Command>();
  for (const name of matchingNames.length > 0 ? matchingNames : allNames)
    commands.set(name, (await COMMAND_LOADERS[name]()).command);
  return commands;
}
