/** Requests to the gateway. */

const UNREACHABLE = "Earmark cannot be reached. Check your connection.";

/** A failure whose message is fit to show. */
export class Problem extends Error {
  /** The seconds to wait that the gateway asked for, if any. */
  retryAfter = 0;

  /**
   * @param {string} message
   * @param {number} [status] 0 when no response came.
   */
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }

  get mayPass() {
    return this.status === 0 || this.status >= 500;
  }

  /**
   * Any other error came from a connection that broke.
   * @param {unknown} error
   */
  static from(error) {
    return error instanceof Problem ? error : new Problem(UNREACHABLE);
  }
}

/**
 * @typedef {Omit<RequestInit, "headers"> & {json?: unknown, headers?: Record<string, string>}}
 *   Options
 */

/**
 * @param {string} path
 * @param {Options} [options]
 */
export async function request(path, { json, ...options } = {}) {
  if (json !== undefined) {
    options.body = JSON.stringify(json);
    options.headers = { ...options.headers, "Content-Type": "application/json" };
  }
  const response = await fetch(path, options).catch((error) => {
    options.signal?.throwIfAborted();
    throw Problem.from(error);
  });
  if (response.ok) return response;
  const problem = refusal(response.status, await response.json().catch(() => null));
  problem.retryAfter = Number(response.headers.get("Retry-After"));
  throw problem;
}

/**
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function call(path, options) {
  const response = await request(path, options);
  if (response.status === 204) return null;
  return response.json().catch((error) => {
    options?.signal?.throwIfAborted();
    throw Problem.from(error);
  });
}

/**
 * Only XMLHttpRequest tells how much of a body has been sent.
 *
 * @param {File} file
 * @param {(share: number) => void} onProgress
 * @returns {Promise<import("./types.js").Summary>}
 */
export function upload(file, onProgress) {
  const form = new FormData();
  form.set("file", file);
  return new Promise((resolve, reject) => {
    const http = new XMLHttpRequest();
    http.open("POST", "/api/papers");
    http.responseType = "json";
    http.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    http.onerror = () => reject(new Problem("It could not be sent. Check your connection."));
    http.onload = () =>
      http.status < 300 ? resolve(http.response) : reject(refusal(http.status, http.response));
    http.send(form);
  });
}

/**
 * @param {number} status
 * @param {{detail?: string} | null} body
 */
function refusal(status, body) {
  if (status === 401 && location.pathname !== "/account") location.assign("/account");
  return new Problem(body?.detail ?? `Earmark could not do that (error ${status}).`, status);
}
