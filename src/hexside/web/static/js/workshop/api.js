// The workshop's routes.

import { request, transfer } from "../api.js";

/** @param {string} key */
const folder = (key) => `workshop/folders/${encodeURIComponent(key)}`;

/** @type {(key: string, route: string) => string} */
export const addressOf = (key, route) => `/api/v1/${folder(key)}/${route}`;

/** @param {string} key */
export const openFolder = (key) => request(folder(key));

/** @type {(key: string, route: string, body?: object) => Promise<any>} */
export const askFolder = (key, route, body) => request(`${folder(key)}/${route}`, "", body);

/**
 * For work that may take minutes.
 * @type {(path: string, body: object) => Promise<any>}
 */
export const askPatiently = async (path, body) =>
  (await transfer(`workshop/${path}`, "", body)).json();

/** @type {(key: string, file: File) => Promise<{file: string, width: number, height: number}>} */
export const uploadImage = (key, file) =>
  askPatiently(
    `folders/${encodeURIComponent(key)}/images?name=${encodeURIComponent(file.name)}`,
    file,
  );

/**
 * Send a module or a scan. Unlike `fetch`, this can say how far it has got.
 * @param {File} file
 * @param {(share: number) => void} progressed
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export function uploadSource(file, progressed, signal) {
  return new Promise((resolve, reject) => {
    const sending = new XMLHttpRequest();
    sending.open("POST", `/api/v1/workshop/uploads?name=${encodeURIComponent(file.name)}`);
    sending.responseType = "json";
    sending.upload.onprogress = ({ loaded, total }) => progressed(loaded / (total || 1));
    sending.onload = () => {
      const { status, response } = sending;
      if (status < 300) resolve(response);
      else reject(new Error(response?.error ?? `The server failed to answer (HTTP ${status}).`));
    };
    sending.onerror = () => reject(new Error("The file could not be sent. Is Hexside running?"));
    signal.addEventListener("abort", () => sending.abort());
    sending.send(file);
  });
}
