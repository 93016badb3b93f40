// Campaign files in the world's own folder, which is what Foundry backs up.
//
// Foundry takes uploads of a few kinds only, so each is text: gzip, in base 64. It also serves
// them to whoever knows their address, so each name holds a random id.

import { el } from "../text.js";
import { tell } from "./words.js";

/** @typedef {import("./memory.js").Copy} Copy */

const folder = () => `worlds/${game.world.id}/convalesce`;
let hasUploaded = false;

/**
 * @param {string} name With no extension. A file of that name is replaced.
 * @param {Uint8Array<ArrayBuffer>} campaign
 * @returns {Promise<string>} Its path.
 */
export async function upload(name, campaign) {
  const picker = foundry.applications.apps.FilePicker.implementation;
  const packed = await transformed(campaign, new CompressionStream("gzip"));
  const file = new File([await base64(packed)], `${name}.txt`, { type: "text/plain" });
  // It fails if the folder is there. If it fails otherwise, so does the upload.
  if (!hasUploaded) await picker.createDirectory("data", folder()).catch(() => null);
  const reply = await picker.upload("data", folder(), file, {}, { notify: false });
  const path = reply && "path" in reply && reply.path;
  hasUploaded = !!path;
  if (!path) throw new Error(tell("UploadRefused"));
  return path;
}

/** @param {Copy} copy */
export async function download({ path }) {
  // A world that was duplicated has the file in its own folder. Some hosts keep it elsewhere.
  const address = URL.canParse(path) ? path : foundry.utils.getRoute(`${folder()}/${path.split("/").at(-1)}`);
  try {
    const response = await fetch(address, { cache: "no-store" });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const packed = Uint8Array.from(atob(await response.text()), (letter) => letter.charCodeAt(0));
    return new Uint8Array(await (await transformed(packed, new DecompressionStream("gzip"))).arrayBuffer());
  } catch (cause) {
    throw new Unreadable(tell("Unreadable", { file: address }), { cause });
  }
}

export class Unreadable extends Error {}

/**
 * Give the GM a file that the installed program and the site both open.
 * @param {Uint8Array<ArrayBuffer>} campaign
 */
export function offerFile(campaign) {
  const href = URL.createObjectURL(new Blob([campaign]));
  // Outside the document, where Foundry's own handler of links does not see the click.
  el("a", { href, download: `${game.world.id}.campaign` }).click();
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {CompressionStream | DecompressionStream} stream
 */
function transformed(bytes, stream) {
  return new Response(new Blob([bytes]).stream().pipeThrough(stream)).blob();
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
