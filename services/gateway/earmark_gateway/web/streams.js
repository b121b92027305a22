/** Server-sent events that outlast a dropped connection. EventSource cannot send a POST. */

/** @import { Options } from "./api.js" */
/** @import { AnswerEvent, Progress } from "./types.js" */
import { Problem, request } from "./api.js";
import { sleep } from "./waiting.js";

const RETRY_SECONDS = [0.2, 0.5, 1, 2, 4, 4, 8, 8, 8, 8];
/** The gateway pings every 15 s, so a connection that is quiet for this long is dead. */
const QUIET_SECONDS = 25;

/**
 * Ask a question. After a break the stream goes on from the last event that came.
 *
 * @param {string} paperId
 * @param {Options | string} question The request, or the id of a question that was asked before.
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<AnswerEvent, void>}
 */
export async function* answerEvents(paperId, question, signal) {
  let [id, asking] = typeof question === "string" ? [question, {}] : ["", question];
  let seen = "0";
  const connect = () =>
    id
      ? read(`/api/questions/${id}/events`, { headers: { "Last-Event-ID": seen } }, signal)
      : read(`/api/papers/${paperId}/questions`, { method: "POST", ...asking }, signal);
  // Until its id has come, sending it again might ask it twice.
  const delay = (/** @type {number} */ failures) => (id ? RETRY_SECONDS[failures] : undefined);
  for await (const { number, event } of untilDone(connect, delay, signal)) {
    if (event.type === "question") id = event.id;
    seen = number;
    yield event;
  }
}

/**
 * @param {string} paperId
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Progress>}
 */
export async function* progressEvents(paperId, signal) {
  const connect = () => read(`/api/papers/${paperId}/events`, {}, signal);
  const delay = (/** @type {number} */ failures) => RETRY_SECONDS[failures] ?? 15;
  for await (const { event } of untilDone(connect, delay, signal)) yield event;
}

/**
 * @param {() => ReturnType<typeof read>} connect
 * @param {(failures: number) => number | undefined} delay Seconds to wait, or none to give up.
 * @param {AbortSignal} signal
 */
async function* untilDone(connect, delay, signal) {
  for (let failures = 0; ; failures++) {
    let problem = new Problem("The connection was lost.");
    try {
      for await (const message of connect()) {
        failures = 0;
        yield message;
        if (message.event.type === "done") return;
      }
    } catch (error) {
      signal.throwIfAborted();
      problem = Problem.from(error);
    }
    const seconds = delay(failures);
    if (!problem.mayPass || seconds === undefined) throw problem;
    await sleep(seconds, signal);
  }
}

/**
 * @param {string} path
 * @param {Options} options
 * @param {AbortSignal} signal
 */
async function* read(path, options, signal) {
  const connection = new AbortController();
  const watch = () => setTimeout(() => connection.abort(), QUIET_SECONDS * 1000);
  let watchdog = watch();
  try {
    const { body } = await request(path, {
      ...options,
      headers: { ...options.headers, Accept: "text/event-stream" },
      signal: AbortSignal.any([signal, connection.signal]),
    });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let text; (text = (await reader?.read())?.value) !== undefined;) {
      clearTimeout(watchdog);
      watchdog = watch();
      const blocks = (unfinished + text).split("\n\n");
      unfinished = blocks.pop() ?? "";
      yield* blocks.flatMap(parse);
    }
  } finally {
    clearTimeout(watchdog);
    // Closing a stream that has all but ended would also close a connection that can be reused.
    setTimeout(() => connection.abort(), 1000);
  }
}

/**
 * @param {string} block
 * @returns {{number: string, event: any}[]}
 */
function parse(block) {
  const field = (/** @type {string} */ name) =>
    block
      .split("\n")
      .find((line) => line.startsWith(name))
      ?.slice(name.length);
  const data = field("data: ");
  return data ? [{ number: field("id: ") ?? "0", event: JSON.parse(data) }] : [];
}
