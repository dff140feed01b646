// The server's limits, so that a form can say so before it is sent.
export const TEXT_CHARS = 9_000;
export const TITLE_CHARS = 200;
export const NAME_CHARS = 200;
export const BATCH_IDS = 1_000;
export const BATCH_REVIEWS = 200;
export const IMPORT_BYTES = 100 * 1024 * 1024;
