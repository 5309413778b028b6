/** A growing buffer of UTF-8. For many short pieces it is several times faster than joining strings. */
export class ByteWriter {
  bytes = Buffer.allocUnsafeSlow(1 << 10);
  length = 0;

  /** Makes `bytes` large enough for `byteCount` more bytes, and returns it. */
  reserveBytes(byteCount: number): Buffer {
    if (this.length + byteCount <= this.bytes.length) return this.bytes;
    const previous = this.bytes;
    this.bytes = Buffer.allocUnsafeSlow(2 * (this.length + byteCount));
    previous.copy(this.bytes, 0, 0, this.length);
    return this.bytes;
  }

  writeByte(byte: number): void {
    this.reserveBytes(1)[this.length++] = byte;
  }

  /** For a few bytes, a loop is faster than a call of `copy`. */
  writeRange(source: Uint8Array, begin: number, end: number): void {
    const bytes = this.reserveBytes(end - begin);
    let { length } = this;
    for (let i = begin; i < end; i++) bytes[length++] = source[i];
    this.length = length;
  }

  writeText(text: string): void {
    this.length += this.reserveBytes(3 * text.length).write(text, this.length);
  }

  /** Returns a copy of what was written since the last call. */
  takeBytes(): Buffer {
    const bytes = Buffer.from(this.bytes.subarray(0, this.length));
    this.length = 0;
    return bytes;
  }
}
