import { LexitailError } from '../runtime/errors.js';

/** A change that is invalid in itself, so that repeating it cannot succeed. The server responds with status 422. */
export class RefusalError extends LexitailError {
  constructor(reason: string) {
    super('BAD_VALUE', reason);
  }
}
