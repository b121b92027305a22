/**
 * What the gateway sends. /openapi.json has the meaning of each field.
 *
 * @typedef {"queued" | "ready" | "failed"} Status
 * @typedef {[page: number, left: number, top: number, right: number, bottom: number]} Box
 * @typedef {{code: string, message: string}} Notice
 * @typedef {{total: number, done: number, fell_back: number}} Cleaning
 * @typedef {{id: string, text: string, spoken: string, page: number, boxes: Box[],
 *   audio_url: string}} Sentence
 * @typedef {{id: string, kind: string, section: string, page: number, text: string,
 *   narrated: boolean, level: number, sentences: Sentence[]}} Passage
 * @typedef {{id: string, title: string, status: Status, error: string | null, authors: string[],
 *   notices: Notice[], cleaning: Cleaning, pages: [number, number][],
 *   passages: Passage[], place: string | null}} Paper
 * @typedef {{id: string, title: string, authors: string[], status: Status, error: string | null,
 *   seconds: number, seconds_left: number}} Summary
 * @typedef {{type: "progress" | "done", status: Status, error: string | null,
 *   stage: "waiting" | "fetching" | "reading" | "scanning", pages_to_scan: number,
 *   pages_scanned: number, passages: number, cleaning: Cleaning}} Progress
 *
 * @typedef {{id: string, label: string, paid: boolean, langs: string[]}} Voice
 * @typedef {{id: string, name: string, cannot_narrate: string | null}} Language
 * @typedef {{text_provider: string, voices: Voice[], languages: Language[], max_bytes: number,
 *   max_pages: number, max_question_characters: number, accounts: string, notices: Notice[],
 *   allowances: {name: string, left: number}[]}} Choices
 *
 * @typedef {{id: string, section: string, page: number, text: string}} Source
 * @typedef {"transcribing" | "reading" | "checking" | "retrying"} Stage
 * @typedef {"answered" | "quoted" | "declined" | "stopped" | "fallback" | "command" | "error"}
 *   Outcome
 * @typedef {{type: "command", passage_id: string | null, name: "pause" | "continue" | "repeat"
 *   | "back" | "skip" | "go_to" | "faster" | "slower" | "bookmark"}} Command
 * @typedef {{type: "sentence", text: string, cites: string[], audio_url: string | null}}
 *   AnswerSentence
 * @typedef {{type: "done", outcome: Outcome, message: string, sources: Source[],
 *   audio_url?: string | null}} Done
 * @typedef {{type: "question", id: string} | {type: "stage", stage: Stage}
 *   | {type: "transcript", text: string} | {type: "stopped"} | Command | AnswerSentence | Done}
 *   AnswerEvent
 *
 * @typedef {{id: string, format: string, voice: string, status: Status, error: string | null,
 *   done: number, total: number, size: number, file_url: string | null}} Export
 * @typedef {{paid: boolean, seconds: number, characters: number, rupees: number}} Estimate
 */

/**
 * A question and as much of its answer as has come. History has the same fields.
 *
 * @typedef {object} Exchange
 * @property {string} [id]
 * @property {string} question Empty until a spoken one is transcribed.
 * @property {Stage} [stage]
 * @property {AnswerSentence[]} sentences
 * @property {Source[]} sources
 * @property {Outcome} [outcome] Set when it has ended.
 * @property {string} [message]
 * @property {boolean} [flagged]
 */

export {};
