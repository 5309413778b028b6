// The page's only state about the files: the server's last response, and the operations that are not in it.
// Everything that the page shows is derived from those two.

import type { CorrectionEffect, ExplorerState, Operation } from '../protocol.js';
import { ApiError, callApi, POLL_INTERVAL_MS } from './api.js';
import { Observable } from './observable.js';

/** A request is not cancelled after this time, because the server may still save it. */
const STALL_TIMEOUT_MS = 4000;

export interface Submission {
  id: string;
  operation: Operation;
  /** For the user, such as `accepted “insulin”`. */
  description: string;
}

export interface EditorStatus {
  state?: ExplorerState;
  /** In order of submission. The first may be in flight. */
  pending: Submission[];
  /** Each stays until it is saved or discarded. A refusal stays only until the next submission. */
  failures: (Submission & { error: ApiError })[];
  /** Whether the request in flight is older than STALL_TIMEOUT_MS. */
  isStalled: boolean;
  /** Why the last attempt to load the state failed. */
  loadError?: string;
  /** The result of the last action, unless it failed or the file has been edited since. */
  outcome?: { submission: Submission; effect?: CorrectionEffect } | { hint: string };
}

/** The status after the first successful load. */
export type Editor = EditorStatus & { state: ExplorerState };

export const editorStatus = new Observable<EditorStatus>({ pending: [], failures: [], isStalled: false });

let lastRequest: Promise<unknown> = Promise.resolve();
let queuedRequestCount = 0;

/** Runs one request at a time, so that operations are saved in order and no response is outdated. */
function enqueueRequest<Result>(sendRequest: () => Promise<Result>): Promise<Result> {
  queuedRequestCount++;
  const result = lastRequest.then(async () => {
    const timer = setTimeout(() => editorStatus.updateValue({ isStalled: true }), STALL_TIMEOUT_MS);
    const result = await sendRequest();
    clearTimeout(timer);
    queuedRequestCount--;
    if (editorStatus.value.isStalled) editorStatus.updateValue({ isStalled: false });
    return result;
  });
  lastRequest = result;
  return result;
}

function receiveState(state: ExplorerState): void {
  // The server may have saved an operation whose response was lost.
  const failures = editorStatus.value.failures.filter(({ id }) => !state.savedIds.includes(id));
  editorStatus.updateValue({ state, failures, loadError: undefined });
}

async function loadState(): Promise<void> {
  try {
    const state = await callApi('getState', {});
    const { state: previousState, loadError } = editorStatus.value;
    if (!loadError && JSON.stringify(state) === JSON.stringify(previousState)) return;
    editorStatus.updateValue({ outcome: undefined });
    receiveState(state);
  } catch (error) {
    editorStatus.updateValue({ loadError: (error as ApiError).message });
  }
}

/** Returns a key that is equal for two operations if the later one supersedes the earlier one. */
function getSubjectKey(operation: Operation): string {
  if (operation.action === 'judge') return JSON.stringify([operation.noteId]);
  if (operation.action !== 'apply' || operation.change.kind !== 'assignPhrase')
    return JSON.stringify(operation);
  return JSON.stringify([operation.change.category, operation.change.phrase]);
}

function sendSubmission(submission: Submission, onSaved?: () => void): void {
  const { id, operation } = submission;
  const subjectKey = getSubjectKey(operation);
  editorStatus.updateValue({
    pending: [...editorStatus.value.pending, submission],
    failures: editorStatus.value.failures.filter(
      (failure) => !failure.error.isRefusal && getSubjectKey(failure.operation) !== subjectKey,
    ),
  });
  enqueueRequest(async () => {
    const result = await callApi('runOperation', { id, operation }).catch((error: ApiError) => error);
    const { pending, failures } = editorStatus.value;
    editorStatus.updateValue({ pending: pending.slice(1), outcome: undefined });
    if (result instanceof ApiError) {
      editorStatus.updateValue({ failures: [...failures, { ...submission, error: result }] });
      // The failure may have been caused by an edit that the page has not seen.
      return loadState();
    }
    receiveState(result.state);
    editorStatus.updateValue({ outcome: { submission, effect: result.effect } });
    onSaved?.();
  });
}

/** Queues `operation`, unless it repeats the last pending one. */
export function submitOperation(operation: Operation, description: string, onSaved?: () => void): void {
  if (JSON.stringify(editorStatus.value.pending.at(-1)?.operation) === JSON.stringify(operation)) return;
  sendSubmission({ id: crypto.randomUUID(), operation, description }, onSaved);
}

export function retryFailures(): void {
  for (const { error, ...submission } of editorStatus.value.failures)
    if (!error.isRefusal) sendSubmission(submission);
}

export function discardFailures(): void {
  editorStatus.updateValue({ failures: [] });
}

/** Tells the user why a key had no effect. */
export function showHint(hint: string): void {
  editorStatus.updateValue({ outcome: { hint } });
}

/** Loads the state now, on focus and periodically, because the files can be edited elsewhere. */
export function startEditor(): void {
  const pollState = (): void => {
    if (queuedRequestCount === 0 && !document.hidden) enqueueRequest(loadState);
  };
  enqueueRequest(loadState);
  setInterval(pollState, POLL_INTERVAL_MS);
  addEventListener('focus', () => enqueueRequest(loadState));
  addEventListener('beforeunload', (event) => {
    const { pending, failures, isStalled } = editorStatus.value;
    // A single request in flight normally completes after the page is closed.
    if (pending.length > (isStalled ? 0 : 1) || failures.some(({ error }) => !error.isRefusal))
      event.preventDefault();
  });
}
