// The text that a resource holds outside attachments.

import type { AttachmentContent } from './attachments.js';
import { type FhirElement, getStringAt, listValuesAt } from './resources.js';

/** Returns the XHTML of a Composition's sections in document order, each under its title. */
function renderSections(json: FhirElement): string {
  const parts: string[] = [];
  const stack = listValuesAt(json, 'section').toReversed();
  while (stack.length > 0) {
    const section = stack.pop();
    const title = getStringAt(section, 'title').replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    if (title) parts.push(`<h1>${title.replace(/:?$/, ':')}</h1>`);
    parts.push(getStringAt(section, 'text', 'div'));
    for (const subsection of listValuesAt(section, 'section').toReversed()) stack.push(subsection);
  }
  return parts.join('');
}

/** Returns a Composition's sections, or a DiagnosticReport's own narrative or else its conclusion. */
export function getNarrativeContent(json: FhirElement, location: string): AttachmentContent | undefined {
  if (json.resourceType === 'DocumentReference') return undefined;
  // A narrative of any other status is generated from the structured data.
  const isAuthored = getStringAt(json, 'text', 'status') === 'additional';
  const html = renderSections(json) || (isAuthored ? getStringAt(json, 'text', 'div') : '');
  const text = html || getStringAt(json, 'conclusion');
  if (text === '') return undefined;
  return { mediaType: html ? 'html' : 'plain', charset: 'utf-8', bytes: Buffer.from(text), location };
}
