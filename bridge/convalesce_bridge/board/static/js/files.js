// Reading the user's files, and handing them ours.

import { Refusal } from "./connection.js";
import { h } from "./dom.js";
import { t } from "./words.js";

/** @param {File} file */
export const base64Of = (file) => reading(file, encode(file));

/** The file in gzip, which makes an export some twenty times smaller. @param {File} file */
export function packedBase64Of(file) {
  const packed = new Response(file.stream().pipeThrough(new CompressionStream("gzip")));
  return reading(file, packed.blob().then(encode));
}

/** @param {Blob} blob @returns {Promise<string>} */
function encode(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/**
 * A browser will not read a file that has changed since it was chosen.
 * @param {File} file @param {Promise<string>} read
 */
function reading(file, read) {
  return read.catch(() => {
    throw new Refusal(
      t(
        "{file} has changed or moved since you chose it, or another program is using it. Choose it again. A campaign’s own file cannot be imported: import its export.",
        { file: file.name },
      ),
    );
  });
}

/** @param {string} name @param {Blob} blob */
export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
