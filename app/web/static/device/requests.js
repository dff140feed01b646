// What only the workbench answers: this computer's notes, switch and status.
import { baseUrl, send } from "../core/http.js";

/**
 * @typedef {{id: string, title: string, text: string, updated_at: string, path: string}} Note
 *
 * @typedef {object} DeviceStatus
 * @property {boolean} logged_in
 * @property {string | null} url
 * @property {string | null} user
 * @property {boolean} hand_over
 * @property {number} turns_spooled
 * @property {number} turns_set_aside
 * @property {number} turns_waiting
 * @property {number | null} turns_ready
 * @property {string | null} last_error
 * @property {string | null} last_error_at
 * @property {Api<"Status"> | null} server
 * @property {Api<"Problem"> | null} server_error
 */

/** @param {string} method @param {string} path @param {object} [fields] */
async function call(method, path, fields) {
  const options = {
    method,
    body: JSON.stringify(fields),
    headers: { "Content-Type": "application/json" },
  };
  const response = await send(new Request(`${baseUrl}/device/${path}`, options));
  return response.status === 204 ? undefined : response.json();
}

/** The note's address, on the page and at the workbench alike. @param {Note} note */
export const notePath = (note) => `notes/${encodeURIComponent(note.id)}`;

/** @returns {Promise<{items: Note[], faults: string[]}>} */
export const listNotes = (query = "") => call("GET", `notes?${new URLSearchParams({ query })}`);

/** @param {string} encodedId @returns {Promise<Note>} */
export const getNote = (encodedId) => call("GET", `notes/${encodedId}`);

/** @param {{title: string, text: string}} fields @returns {Promise<Note>} */
export const addNote = (fields) => call("POST", "notes", fields);

/** @param {Note} seen @param {{title?: string, text: string}} fields */
export const updateNote = (seen, fields) =>
  call("PATCH", notePath(seen), { ...fields, seen_text: seen.text });

/** @param {Note} note */
export const deleteNote = (note) => call("DELETE", notePath(note));

/** @returns {Promise<DeviceStatus>} */
export const getDeviceStatus = () => call("GET", "status");

/** @returns {Promise<{hand_over: boolean}>} */
export const getDeviceSettings = () => call("GET", "settings");

/** @param {{hand_over?: boolean}} changes */
export const setDeviceSettings = (changes) => call("PATCH", "settings", changes);
