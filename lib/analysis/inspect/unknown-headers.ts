import { CountSink } from '../../counts/count.js';
import { loadNative } from '../../counts/native.js';
import type { ParsedCountOptions } from '../../counts/options.js';
import type { PrivacyRule } from '../../counts/privacy.js';
import type { Task } from '../../runtime/task.js';

/** A frequent header that is not in the lexicon: a candidate for the `headers` option. */
export interface UnknownHeader {
  /** In lower case. */
  header: string;
  notes: number;
  /** Of the counted notes. */
  share: number;
}

const MAX_LISTED_COUNT = 20;
/** The privacy rule is applied to this many of the most frequent headers. */
const MAX_EXAMINED_COUNT = 2000;

/** Counts the words and tallies the unknown headers, in one scan. */
export class UnknownHeaderSink extends CountSink {
  constructor(task: Task, options: ParsedCountOptions) {
    super(task, options, loadNative().createHeaderSink);
  }

  /**
   * Returns the most frequent headers that pass `rule`, and the number of others that are as frequent as it
   * requires. Must follow the end of the pipeline.
   */
  listHeaders(rule: PrivacyRule, noteCount: number): { listed: UnknownHeader[]; withheldCount: number } {
    const frequent = loadNative()
      .listUnknownHeaders(this.handle, MAX_EXAMINED_COUNT)
      .filter(({ notes, sources }) => rule.meetsThreshold(sources, notes));
    const listable = frequent.filter(({ header, notes, sources }) =>
      rule.isListable(
        header
          .split(/[ /&,-]+/)
          .filter(Boolean)
          .join(' '),
        sources,
        notes,
      ),
    );
    return {
      listed: listable
        .slice(0, MAX_LISTED_COUNT)
        .map(({ header, notes }) => ({ header, notes, share: notes / noteCount })),
      withheldCount: frequent.length - listable.length,
    };
  }
}
