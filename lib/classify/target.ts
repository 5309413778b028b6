// Decides, from the options, what is learned and by which learner.

import { normalizeColumnName } from '../io/columns.js';
import { type Lexicon, parseLexicon } from '../lexicon/lexicon.js';
import { loadSelectedLexicon } from '../lexicon/select-category.js';
import { LexitailError, OptionError } from '../runtime/errors.js';
import type { FeatureKind, Learner } from './classifier.js';
import type { TrainSettings } from './options.js';

export interface Target {
  learner: Learner;
  category: string;
  /** Has no categories if the labels are a column. */
  lexicon: Lexicon;
  featureKinds: FeatureKind[];
}

function selectLearner({ learner, labelColumn, features, covariate }: TrainSettings): Learner {
  const svmOption =
    covariate.length > 0 ? 'covariate' : features?.some((kind) => kind !== 'words') && 'features';
  if (svmOption && (learner ?? 'svm') !== 'svm')
    throw new OptionError(
      svmOption,
      (formatOption) => `needs ${formatOption('learner', 'svm')}, not "${learner}"`,
    );
  if (learner === 'anchor' && labelColumn !== undefined)
    throw new OptionError(
      'learner',
      (formatOption) =>
        `must be forest or svm with ${formatOption('labelColumn')}, not "anchor", which needs ${formatOption('lexicon')}`,
    );
  return learner ?? (svmOption ? 'svm' : labelColumn === undefined ? 'anchor' : 'forest');
}

export async function resolveTarget(settings: TrainSettings): Promise<Target> {
  const { labelColumn, covariate, features: featureKinds = ['words'] } = settings;
  if ((labelColumn === undefined) === (settings.lexicon === undefined)) {
    throw new LexitailError(
      'BAD_OPTION',
      (formatOption) =>
        `training needs exactly one of ${formatOption('lexicon')} and ${formatOption('labelColumn')}, ` +
        `but ${labelColumn === undefined ? 'neither was' : 'both were'} given`,
    );
  }
  const learner = selectLearner(settings);
  const columns = [labelColumn ?? '', ...covariate].map(normalizeColumnName);
  if (new Set(columns).size < columns.length)
    throw new OptionError(
      'covariate',
      (formatOption) => `must name distinct columns, other than ${formatOption('labelColumn')}`,
    );
  if (settings.topics !== undefined && !featureKinds.includes('topics'))
    throw new OptionError('topics', (formatOption) => `needs ${formatOption('features')} to include topics`);
  if (labelColumn !== undefined)
    return {
      learner,
      category: settings.category ?? labelColumn,
      lexicon: parseLexicon({ categories: {} }),
      featureKinds,
    };
  const lexicon = await loadSelectedLexicon(settings.lexicon as Lexicon, settings.category);
  const categories = Object.keys(lexicon.categories);
  if (categories.length > 1)
    throw new OptionError(
      'category',
      `is required because the lexicon has several categories; use one of ${categories.slice(0, 40).join(', ')}`,
    );
  return { learner, category: categories[0], lexicon, featureKinds };
}
