// From an attachment, or the Binary that it points to, to a note's text.

import { isUtf8 } from 'node:buffer';
import { findByteOrderMark } from '../../../runtime/decode.js';
import { LexitailError } from '../../../runtime/errors.js';
import { decodeNote, getDeclaredFormat, type TextFormat } from '../../markup/text-formats.js';
import { getStringAt, listValuesAt } from './resources.js';

/** In order of preference. */
const MEDIA_TYPES = [
  { name: 'plain', pattern: /^text\/plain$/ },
  { name: 'markdown', pattern: /^text\/(x-)?markdown$/ },
  { name: 'html', pattern: /^(text\/html|application\/xhtml\+xml)$/ },
  { name: 'rtf', pattern: /^(text|application)\/(x-)?rtf$/ },
] as const;
type MediaType = (typeof MEDIA_TYPES)[number]['name'];

/** Text as an attachment holds it. */
export interface AttachmentContent {
  mediaType: MediaType;
  /** As the content type states it. */
  charset: string | undefined;
  bytes: Buffer;
  /** For messages. */
  location: string;
}

function getMediaType(contentType: string): MediaType | undefined {
  const essence = contentType.split(';')[0].trim().toLowerCase();
  return MEDIA_TYPES.find(({ pattern }) => pattern.test(essence))?.name;
}

/** False only where the stated type rules text out. */
export function mayBeText(attachment: unknown): boolean {
  const contentType = getStringAt(attachment, 'contentType');
  return contentType === '' || getMediaType(contentType) !== undefined;
}

/** `Buffer.from` skips characters that are not base64, so its result is encoded again and compared. */
function decodeBase64(data: string, location: string): Buffer {
  const bytes = Buffer.from(data, 'base64');
  const reencoded = bytes.toString('base64');
  if (reencoded === data || reencoded === data.replace(/\s+/g, '')) return bytes;
  throw new LexitailError(
    'BAD_FORMAT',
    `${location} has an attachment that is not valid base64; export it again`,
  );
}

/** The text that an attachment or a Binary holds itself, if any. */
export function getInlineContent(element: unknown, location: string): AttachmentContent | undefined {
  const contentType = getStringAt(element, 'contentType');
  const mediaType = getMediaType(contentType);
  // Before R4, a Binary's data was its `content`.
  const [data] = [...listValuesAt(element, 'data'), ...listValuesAt(element, 'content')];
  if (!mediaType || typeof data !== 'string') return undefined;
  const charset = /charset\s*=\s*"?([\w.:-]{1,30})/i.exec(contentType)?.[1];
  return { mediaType, charset, bytes: decodeBase64(data, location), location };
}

const MARKUP_CHARSET = /<(?:meta\s[^<>]*charset|\?xml\s[^<>]*encoding)\s*=\s*["']?([\w.:-]{1,30})/i;
const CHARSET_SEARCH_BYTES = 4096;

/** A document's own declaration comes last, because it stays in place when an exporter converts to UTF-8. */
function detectCharset({ mediaType, charset, bytes }: AttachmentContent): string {
  const statedCharset = findByteOrderMark(bytes)?.encoding ?? charset;
  if (statedCharset || isUtf8(bytes)) return statedCharset ?? 'utf-8';
  const head = bytes.toString('latin1', 0, CHARSET_SEARCH_BYTES);
  const format = getDeclaredFormat(head) ?? mediaType;
  if (format === 'rtf') return `cp${/\\ansicpg(\d{3,4})\b/.exec(head)?.[1] ?? 1252}`;
  const declaredCharset = (format === 'html' && MARKUP_CHARSET.exec(head)?.[1]) || 'utf-8';
  // HTML defines these labels as aliases of windows-1252.
  return /^(iso-8859-1|latin1|(us-)?ascii)$/i.test(declaredCharset) ? 'windows-1252' : declaredCharset;
}

async function decodeCharacters(content: AttachmentContent): Promise<string> {
  const { bytes, location } = content;
  const charset = detectCharset(content);
  if (/^utf-?8$/i.test(charset) && isUtf8(bytes)) return bytes.toString().replace(/^\ufeff/, '');
  const iconv = await import('iconv-lite');
  try {
    return iconv.decode(bytes, charset, { fatal: true });
  } catch {
    throw new LexitailError(
      'BAD_ENCODING',
      `${location} has an attachment that cannot be read as ${charset}; its contentType must state the right charset`,
    );
  }
}

/**
 * Different media types are renditions of one document, so only the first that has text is read. Returns undefined
 * if none can be decoded. `textFormat` applies to the media types that declare no markup.
 */
export async function extractText(
  contents: AttachmentContent[],
  textFormat?: TextFormat,
): Promise<string | undefined> {
  let text: string | undefined;
  for (const { name } of MEDIA_TYPES) {
    const format = name === 'html' || name === 'rtf' ? name : textFormat;
    const parts = new Set<string | undefined>();
    for (const content of contents.filter(({ mediaType }) => mediaType === name))
      parts.add(await decodeNote(await decodeCharacters(content), format));
    if (parts.size === 0 || parts.has(undefined)) continue;
    text = [...parts].join('\n');
    if (text.trim() !== '') break;
  }
  return text;
}
