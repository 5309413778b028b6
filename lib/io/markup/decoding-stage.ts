// The stage between the readers and the addon that removes markup. Plain notes pass through it uncopied.

import { LexitailError } from '../../runtime/errors.js';
import type { Task } from '../../runtime/task.js';
import { type Batch, BatchBuilder, type BatchColumn } from '../batch.js';
import type { NativeTable } from '../formats/reader.js';
import { HEAD_BYTES } from '../input.js';
import { type ByteWindow, MAX_WINDOW_BYTES } from '../window.js';
import {
  assertNoLateMarkup,
  LATE_SAMPLE_SIZE,
  LATE_TEXT_LENGTH,
  MarkupDetector,
  MIN_INPUT_SAMPLE_SIZE,
  SAMPLE_SIZE,
  SAMPLED_TEXT_LENGTH,
} from './detector.js';
import { previewTexts } from './preview.js';
import { DECLARATION_LENGTH, decodeNote, getDeclaredFormat, type TextFormat } from './text-formats.js';

const [SPACE, LESS_THAN, OPENING_BRACE] = Buffer.from(' <{');

function decodeCell({ bytes, spans }: BatchColumn, row: number, maxBytes = Number.POSITIVE_INFINITY): string {
  const size = Math.min(spans[2 * row + 1] - spans[2 * row], maxBytes);
  return Buffer.from(bytes.buffer, bytes.byteOffset + spans[2 * row], size).toString();
}

/** Runs for every batch, so it rejects most rows by their first byte. */
function hasDeclaredMarkup(column: BatchColumn): boolean {
  const { bytes, spans } = column;
  for (let row = 0; row < spans.length / 2; row++) {
    let offset = spans[2 * row];
    while (offset < spans[2 * row + 1] && bytes[offset] <= SPACE) offset++;
    const mayDeclare = bytes[offset] === LESS_THAN || bytes[offset] === OPENING_BRACE;
    if (mayDeclare && getDeclaredFormat(decodeCell(column, row, DECLARATION_LENGTH))) return true;
  }
  return false;
}

function* iterateRows({ columns }: Batch): Generator<string[]> {
  for (let row = 0; row < columns[0].spans.length / 2; row++)
    yield columns.map((column) => decodeCell(column, row));
}

export class DecodingStage {
  readonly #task: Task;
  readonly #textFormat: TextFormat | undefined;
  readonly #submitBatch: (batch: Batch) => Promise<void>;
  readonly #detector = new MarkupDetector();
  #inputName = 'the input';
  #isInputSampled = false;
  /** Whether the previous batch was a part of a long note that continues. */
  #isInsideNote = false;
  /** The parts so far of a long note that has markup. */
  #noteParts: string[] = [];

  constructor(task: Task, textFormat: TextFormat | undefined, submitBatch: (batch: Batch) => Promise<void>) {
    this.#task = task;
    this.#textFormat = textFormat;
    this.#submitBatch = submitBatch;
  }

  beginInput(name: string): void {
    this.#inputName = name;
    this.#isInputSampled = false;
  }

  /** Must follow the last input. Throws if the notes have undeclared markup. */
  endInput(): void {
    this.#detector.endInput();
  }

  async addBatch(batch: Batch): Promise<void> {
    const isContinuation = this.#isInsideNote;
    this.#isInsideNote = batch.isPartial === true;
    if (isContinuation)
      return this.#noteParts.length > 0 ? this.#addNotePart(batch) : this.#submitBatch(batch);
    if (this.#textFormat === undefined) this.#sampleBatch(batch.columns[0]);
    const hasMarkup =
      !batch.isDecoded &&
      (this.#textFormat === undefined ? hasDeclaredMarkup(batch.columns[0]) : this.#textFormat !== 'plain');
    if (!hasMarkup) return this.#submitBatch(batch);
    if (batch.isPartial) return this.#addNotePart(batch);
    return this.#decodeRows(iterateRows(batch), batch.columns.length, batch.skippedCount);
  }

  /** Examines the head of a table that the addon will read. */
  async sampleTable(table: NativeTable, window: ByteWindow): Promise<void> {
    if (this.#textFormat !== undefined || (this.#detector.isPoolFull && window.bytes.length < HEAD_BYTES))
      return;
    this.#detector.addSample(this.#inputName, await previewTexts(table, window, SAMPLE_SIZE));
  }

  /** Returns the plain text of each note, or undefined for one that exceeds its decoder's limits. */
  async decodeTexts(sources: string[]): Promise<(string | undefined)[]> {
    const texts: (string | undefined)[] = [];
    for (const source of sources) {
      await this.#task.yieldToEventLoop();
      texts.push(await decodeNote(source, this.#textFormat));
    }
    return texts;
  }

  #sampleBatch(column: BatchColumn): void {
    const rowCount = column.spans.length / 2;
    const decodeSample = (size: number, maxBytes: number): string[] =>
      Array.from({ length: Math.min(rowCount, size) }, (_, row) => decodeCell(column, row, maxBytes));
    if (!this.#detector.isPoolFull || !(this.#isInputSampled || rowCount < MIN_INPUT_SAMPLE_SIZE)) {
      this.#isInputSampled = true;
      this.#detector.addSample(this.#inputName, decodeSample(SAMPLE_SIZE, SAMPLED_TEXT_LENGTH));
    } else {
      assertNoLateMarkup(this.#inputName, decodeSample(LATE_SAMPLE_SIZE, LATE_TEXT_LENGTH));
    }
  }

  async #addNotePart(batch: Batch): Promise<void> {
    const [[part, ...cells]] = iterateRows(batch);
    this.#noteParts.push(part);
    if (this.#noteParts.reduce((length, text) => length + text.length, 0) > MAX_WINDOW_BYTES) {
      throw new LexitailError(
        'TOO_LARGE',
        `${this.#inputName} is over the limit of 64 MiB for a note with markup; split it, or convert it to plain text`,
      );
    }
    if (!batch.isPartial)
      await this.#decodeRows([[this.#noteParts.splice(0).join(''), ...cells]], cells.length + 1);
  }

  async #decodeRows(rows: Iterable<string[]>, columnCount: number, initialSkippedCount = 0): Promise<void> {
    const builder = new BatchBuilder(columnCount);
    let skippedCount = initialSkippedCount;
    for (const [source, ...cells] of rows) {
      const [text] = await this.decodeTexts([source]);
      if (text === undefined) {
        skippedCount++;
        continue;
      }
      for (const [column, cell] of [text, ...cells].entries()) builder.setCell(column, cell);
      if (builder.endRow()) await this.#submitBatch(builder.takeBatch());
    }
    await this.#submitBatch({ ...builder.takeBatch(), skippedCount });
  }
}
