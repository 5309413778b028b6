// Resolves FHIR references to identifiers that can be compared across resources.

import { type FhirElement, getStringAt, listValuesAt } from './resources.js';

const TARGET_TYPE = /(?:^|\/)([A-Z][A-Za-z]+)(?:\?|\/[^/?]+(?:\/_history\/[^/]*)?$)/;

/** What `Patient/7`, `urn:uuid:7` and `https://host/Patient/7/_history/2` have in common. */
export function getReferenceId(reference: string): string {
  return reference
    .replace(/\/_history\/[^/]*$/, '')
    .split(/[/:]/)
    .at(-1) as string;
}

/** Returns the resource in `json.contained` that a reference such as `#p` points to. */
export function findContainedResource(json: FhirElement, reference: string): unknown {
  return listValuesAt(json, 'contained').find((resource) => `#${getStringAt(resource, 'id')}` === reference);
}

/** Formats each Identifier at `member` as FHIR's search token, `system|value`. */
export function listIdentifiers(element: unknown, member = 'identifier'): string[] {
  return listValuesAt(element, member)
    .filter((identifier) => getStringAt(identifier, 'value') !== '')
    .map((identifier) =>
      [getStringAt(identifier, 'system'), getStringAt(identifier, 'value')].filter(Boolean).join('|'),
    );
}

/**
 * Identifies the target of `element`, a Reference in `json`: literal, conditional, contained or logical. Returns the
 * empty string if the target is unknown, or is not a `resourceType`.
 */
export function resolveReference(json: FhirElement, element: unknown, resourceType: string): string {
  const reference = getStringAt(element, 'reference');
  const query = reference.split('?')[1];
  // The id of a contained resource is local to its container.
  const isContained = reference.startsWith('#');
  const contained = isContained ? findContainedResource(json, reference) : undefined;
  const targetType =
    getStringAt(contained, 'resourceType') ||
    TARGET_TYPE.exec(reference)?.[1] ||
    getReferenceId(getStringAt(element, 'type'));
  if (targetType && targetType !== resourceType) return '';
  if (query) return new URLSearchParams(query).get('identifier') ?? '';
  if (reference && !isContained) return getReferenceId(reference);
  return [...listIdentifiers(contained), ...listIdentifiers(element)][0] ?? '';
}
