// Dates and timestamps as text, independent of the input format and of the process's time zone.

const TIMESTAMP =
  /^(\d{4}-\d\d-\d\d)[t ](\d\d:\d\d)(:\d\d)?(?:\.(\d+))? ?(?:z|utc|([+-]\d\d)(?::?(\d\d))?)?(?:\[[\w/+:-]+\])?$/i;
const MS_PER_DAY = 86_400_000;

/** Formats `date` in UTC as ISO 8601, and omits a time of 00:00. `extraDigits` follow the milliseconds. */
export function formatUtcDate(date: Date, extraDigits = ''): string {
  if (Number.isNaN(date.getTime())) return '';
  const text = date.toISOString();
  return extraDigits ? `${text.slice(0, -1)}${extraDigits}Z` : text.replace('T00:00:00.000Z', '');
}

/** Formats a caller's `date`. Database drivers represent a calendar date as the start of that day in local time. */
export function formatCallerDate(date: Date): string {
  // Where daylight saving time begins at midnight, a day starts at 01:00.
  const isLocalDayStart = new Date(date).setHours(0, 0, 0, 0) === date.getTime();
  if (!isLocalDayStart || date.getTime() % MS_PER_DAY === 0) return formatUtcDate(date);
  const calendarDate = new Date(0);
  calendarDate.setUTCFullYear(date.getFullYear(), date.getMonth(), date.getDate());
  return formatUtcDate(calendarDate);
}

/**
 * Returns the same string for every ISO 8601 or SQL spelling of an instant, and any other `value` unchanged. A
 * timestamp without an offset is in UTC, and a date equals its midnight.
 */
export function normalizeTimestamp(value: string): string {
  const match = TIMESTAMP.exec(value);
  if (!match) return value;
  const [, day, time, seconds = ':00', fraction = '', offsetHours = '+00', offsetMinutes = '00'] = match;
  const milliseconds = fraction.padEnd(3, '0').slice(0, 3);
  const date = new Date(`${day}T${time}${seconds}.${milliseconds}${offsetHours}:${offsetMinutes}`);
  return formatUtcDate(date, fraction.slice(3).replace(/0+$/, '')) || value;
}
