/** Quantities in the listener's words. */

/** @param {number} seconds */
export function duration(seconds) {
  const minutes = Math.max(1, Math.round(seconds / 60));
  const hours = Math.floor(minutes / 60);
  return [hours && `${hours} h`, minutes % 60 && `${minutes % 60} min`].filter(Boolean).join(" ");
}

/** @param {number} bytes */
export function megabytes(bytes) {
  return `${Math.max(0.1, Number((bytes / 2 ** 20).toFixed(1)))} MB`;
}

/** @param {string[]} authors */
export function byline(authors) {
  return authors.length > 3 ? `${authors[0]} and others` : authors.join(", ");
}
