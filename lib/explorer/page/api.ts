import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { ApiRequests, ApiResponses } from '../protocol.js';

const SERVER_STOPPED_MESSAGE =
  'the explorer has stopped or cannot be reached; if it has stopped, start it again and open the address that it prints';
export const POLL_INTERVAL_MS = 2000;

export class ApiError extends Error {
  /** Whether the server found the request invalid in itself, so that a retry cannot succeed. */
  readonly isRefusal: boolean;

  constructor(message: string, isRefusal = false) {
    super(message);
    this.isRefusal = isRefusal;
  }
}

/** Forwards the page's query string, which contains the access token. Rejects only with an ApiError. */
export async function callApi<Endpoint extends keyof ApiRequests>(
  endpoint: Endpoint,
  request: ApiRequests[Endpoint],
): Promise<ApiResponses[Endpoint]> {
  const [status, body] = await fetch(`/api/${endpoint}${location.search}`, {
    method: 'POST',
    body: JSON.stringify(request),
    // Completes a save even if the tab is closed.
    keepalive: endpoint === 'runOperation',
  })
    .then(async (response) => [response.status, await response.text()] as const)
    .catch(() => []);
  if (body === undefined || status === 403) throw new ApiError(SERVER_STOPPED_MESSAGE);
  if (status !== 200) throw new ApiError(body, status === 422);
  return JSON.parse(body);
}

export interface RequestState<Data> {
  /** The most recent response, retained while the next request is pending and after it has failed. */
  data?: Data;
  error?: string;
  /** Whether `data` is the response to the current request. */
  isCurrent: boolean;
}

/** Calls `endpoint` whenever `request` or `revision` changes, and repeats a call that failed. */
export function useApiRequest<Endpoint extends keyof ApiRequests>(
  endpoint: Endpoint,
  request: ApiRequests[Endpoint],
  revision?: number,
): RequestState<ApiResponses[Endpoint]> {
  const key = JSON.stringify([request, revision]);
  const [result, setResult] = useState<{ key?: string; data?: ApiResponses[Endpoint]; error?: string }>({});
  const [retryCount, setRetryCount] = useState(0);
  useLayoutEffect(() => {
    let isActive = true;
    callApi(endpoint, request).then(
      (data) => isActive && setResult({ key, data }),
      (error) => isActive && setResult(({ data }) => ({ key, data, error: error.message })),
    );
    return () => {
      isActive = false;
    };
  }, [key, retryCount]);
  useEffect(() => {
    if (!result.error) return undefined;
    const timer = setTimeout(() => setRetryCount((count) => count + 1), POLL_INTERVAL_MS);
    return () => clearTimeout(timer);
  }, [result]);
  return { data: result.data, error: result.error, isCurrent: result.key === key && !result.error };
}
