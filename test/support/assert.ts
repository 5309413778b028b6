import * as assert from 'uvu/assert';

export function assertNear(actual, expected, tolerance, label = 'the value') {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${label} is ${actual}, not ${expected} ± ${tolerance}`,
  );
}

/**
 * Asserts that `promise` rejects with an error that has `code` and a message that matches `pattern`. Returns the
 * error.
 */
export async function assertRejects(promise, code, pattern = /./) {
  const error = await promise.then(
    () => assert.unreachable(`no ${code} error`),
    (reason) => reason,
  );
  assert.is(error.code, code, error.stack);
  assert.match(error.message, pattern);
  return error;
}
