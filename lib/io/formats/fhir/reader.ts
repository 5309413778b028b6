import { BatchBuilder } from '../../batch.js';
import { selectColumns } from '../../columns.js';
import type { Input } from '../../input.js';
import { readJsonRecords } from '../../json.js';
import type { ByteWindow } from '../../window.js';
import type { CreateReader, ReaderOptions } from '../reader.js';
import { type AttachmentContent, extractText, getInlineContent, mayBeText } from './attachments.js';
import { DocumentIndex } from './document-index.js';
import {
  COLUMN_NAMES,
  type ColumnName,
  ENTERED_IN_ERROR,
  extractMetadata,
  type NoteMetadata,
} from './metadata.js';
import { getNarrativeContent } from './narrative.js';
import { findContainedResource, getReferenceId, listIdentifiers } from './references.js';
import { getStringAt, iterateResources, listValuesAt, type Resource } from './resources.js';

interface FhirNote {
  metadata: NoteMetadata;
  identifiers: string[];
  /** Read if no form is. */
  narrative: AttachmentContent | undefined;
  /** The forms that may be text: each is inline, or is the URL of a Binary. */
  forms: (AttachmentContent | string)[];
}

class FhirReader {
  readonly #options: ReaderOptions;
  /** The Binaries that hold text, by every name they have. */
  readonly #binaries = new Map<string, AttachmentContent>();
  /** The notes whose Binary has not been read yet. */
  readonly #pendingNotes: FhirNote[] = [];
  readonly #documents = new DocumentIndex();
  #columns: ColumnName[] = [];
  #builder = new BatchBuilder(0);
  #skippedCount = 0;

  constructor(options: ReaderOptions) {
    this.#options = options;
  }

  async readInput({ name }: Input, window: ByteWindow): Promise<undefined> {
    this.#selectColumns();
    for await (const records of readJsonRecords(name, window)) {
      for (const resource of iterateResources(records)) {
        if (resource === 'other') {
          this.#options.rowFilter.ignoreRecord();
          continue;
        }
        await this.#options.task.yieldToEventLoop();
        const note = resource && this.#parseNote(resource);
        if (note?.forms.some((form) => typeof form === 'string' && !this.#findBinary(form)))
          this.#pendingNotes.push(note);
        else if (note && (await this.#addNote(note))) await this.#submitBatch();
      }
    }
    await this.#submitBatch();
  }

  async flushBatches(): Promise<void> {
    if (this.#pendingNotes.length === 0) return;
    this.#selectColumns();
    for (const note of this.#pendingNotes) {
      await this.#options.task.yieldToEventLoop();
      if (await this.#addNote(note)) await this.#submitBatch();
    }
    await this.#submitBatch();
  }

  #selectColumns(): void {
    const { names } = selectColumns('FHIR', ['text', ...COLUMN_NAMES], {
      ...this.#options,
      textColumn: undefined,
    });
    this.#columns = names.slice(1) as ColumnName[];
    this.#builder = new BatchBuilder(this.#columns.length + 1);
  }

  #parseNote({ json, fullUrl, location }: Resource): FhirNote | undefined {
    if (json.resourceType === 'Binary') {
      const content = getInlineContent(json, location);
      for (const name of [fullUrl, `Binary/${getStringAt(json, 'id')}`])
        if (content && name) this.#binaries.set(name, content);
      return undefined;
    }
    const attachments = [
      ...listValuesAt(json, 'content', 'attachment'),
      ...listValuesAt(json, 'presentedForm'),
    ];
    const narrative = getNarrativeContent(json, location);
    const { rowFilter } = this.#options;
    // A report of laboratory values is no note.
    if (attachments.length === 0 && !narrative && json.resourceType === 'DiagnosticReport') {
      rowFilter.ignoreRecord();
      return undefined;
    }
    const metadata = extractMetadata(json);
    if (metadata.status === ENTERED_IN_ERROR && !rowFilter.requestsValue(ENTERED_IN_ERROR)) {
      rowFilter.excludeNote('filtered');
      return undefined;
    }
    const forms = attachments.filter(mayBeText).flatMap((attachment) => {
      const url = getStringAt(attachment, 'url');
      return (
        getInlineContent(attachment, location) ??
        getInlineContent(findContainedResource(json, url), location) ??
        (url || [])
      );
    });
    const identifiers = [...listIdentifiers(json, 'masterIdentifier'), ...listIdentifiers(json)];
    return { metadata, identifiers, narrative, forms };
  }

  #findBinary(url: string): AttachmentContent | undefined {
    return (
      this.#binaries.get(url) ??
      (/(^|\/)Binary\/|^urn:uuid:/.test(url)
        ? this.#binaries.get(`Binary/${getReferenceId(url)}`)
        : undefined)
    );
  }

  /** Returns whether the batch is full. */
  async #addNote({ metadata, identifiers, narrative, forms }: FhirNote): Promise<boolean> {
    const { textFormat, rowFilter } = this.#options;
    const contents = forms.flatMap((form) =>
      typeof form === 'string' ? (this.#findBinary(form) ?? []) : form,
    );
    const text =
      (await extractText(contents, textFormat)) ??
      (narrative && (await extractText([narrative], textFormat)));
    if (text === undefined) {
      this.#skippedCount++;
      return false;
    }
    // A resource that the pipeline will filter out must not displace its copy.
    const isSelected = text.trim() !== '' && rowFilter.acceptsRow(metadata);
    if (isSelected && !this.#documents.addNote(text, metadata, identifiers)) {
      rowFilter.excludeNote('dropped');
      return false;
    }
    for (const [column, cell] of [text, ...this.#columns.map((name) => metadata[name])].entries())
      this.#builder.setCell(column, cell);
    return this.#builder.endRow();
  }

  #submitBatch(): Promise<void> {
    const skippedCount = this.#skippedCount;
    this.#skippedCount = 0;
    return this.#options.addBatch({ ...this.#builder.takeBatch(), skippedCount, isDecoded: true });
  }
}

/** Each DocumentReference, Composition, and DiagnosticReport with text is a note. No URL is ever fetched. */
export const createReader: CreateReader = (options) => new FhirReader(options);
