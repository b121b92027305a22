/**
 * @typedef {{name: string, used: number, limit: number, left: number, renews_at: number | null}} Allowance
 * @typedef {{name: "local" | "sarvam" | "claude" | "openai", paid_by: "listener" | "operator" | "nobody"}} Option
 * @typedef {{id: string, name: string, used_at: number | null}} Token
 *
 * @typedef {object} Account
 * @property {string | null} email
 * @property {"off" | "open" | "invite"} accounts
 * @property {boolean} can_keep_keys
 * @property {{vendor: string, readable: boolean}[]} keys
 * @property {string} text_provider
 * @property {string} speech_provider
 * @property {Option[]} text_options
 * @property {Option[]} speech_options
 * @property {Allowance[]} allowances
 * @property {{message: string}[]} notices
 */

export {};
