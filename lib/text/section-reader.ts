/** A header and the text under it. Offsets are in UTF-16 units. */
export interface Section {
  /** The section's name, such as `social-history`, or null if the header is not in the lexicon. */
  section: string | null;
  /** The header's words as the note spells them, without a number, frame or colon. */
  header: string;
  /** The start of the header, including any number or frame. */
  headerStart: number;
  /** `text.slice(start, end)` is the body, with its sub-sections and without surrounding white space. */
  start: number;
  end: number;
  /** For a sub-section, the name of the section that contains it. Otherwise null. */
  parent: string | null;
}

/** Decodes the output of `encodeSections` in native/scan/section.cc, one note at a time. */
export class SectionReader {
  /** The index in `values` of the next note's sections. */
  position = 0;
  readonly #knownNames: readonly string[];
  readonly #values: Float64Array;
  readonly #bytes: Buffer;

  /** `knownNames` is from the `SectionPlan` whose spellings the scanner used. */
  constructor(knownNames: readonly string[], values: Float64Array) {
    this.#knownNames = knownNames;
    this.#values = values;
    this.#bytes = Buffer.from(values.buffer, values.byteOffset, values.byteLength);
  }

  readNoteSections(): Section[] {
    const values = this.#values;
    const sections: Section[] = [];
    let index = this.position;
    for (let remaining = values[index++]; remaining > 0; remaining--) {
      // Six numbers precede the title's UTF-8 bytes, which are padded to a whole number of values.
      const [titleOffset, titleSize] = [8 * (index + 6), values[index + 5]];
      sections.push({
        section: this.#getName(values[index]),
        header: this.#bytes.toString('utf8', titleOffset, titleOffset + titleSize),
        headerStart: values[index + 2],
        start: values[index + 3],
        end: values[index + 4],
        parent: this.#getName(values[index + 1]),
      });
      index += 6 + Math.ceil(titleSize / 8);
    }
    this.position = index;
    return sections;
  }

  #getName(sectionNumber: number): string | null {
    return sectionNumber === 0 ? null : this.#knownNames[sectionNumber - 1];
  }
}
