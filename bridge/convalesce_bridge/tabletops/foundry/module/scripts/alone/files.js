// Campaign files in the world's own folder, which is what Foundry backs up.
//
// Foundry takes uploads of a few kinds only, so each is text: gzip, in base 64. It also serves
// them to whoever knows their address, so each name is random. No name is used twice, since a
// cache may go on serving what it first held.

import { h } from "../text.js";
import { difference, digestOf, rebuilt } from "./pages.js";
import { tell } from "./words.js";

/**
 * @typedef {import("./memory.js").Copy} Copy
 * @typedef {import("./pages.js").Bytes} Bytes
 */

// Foundry lets no module delete a file, so a campaign larger than this is seldom written whole.
const SMALL_BYTES = 32_000;

const folder = () => `worlds/${game.world.id}/convalesce`;
let hasUploaded = false;

/** Successive states of one campaign. Most are written as their difference from a whole one. */
export class Uploads {
  /** `allowance` is what differences may still take before they outweigh it. @type {{path: string, campaign: Bytes, allowance: number} | null} */
  #base = null;

  /**
   * @param {Bytes} campaign
   * @returns {Promise<Pick<Copy, "path" | "base" | "digest">>}
   */
  async add(campaign) {
    const [base, digest] = [this.#base, digestOf(campaign)];
    if (base) {
      const changes = await packed(difference(base.campaign, campaign));
      base.allowance -= changes.size;
      if (base.allowance > 0) return { path: await upload(changes), base: base.path, digest };
    }
    const whole = await packed(campaign);
    const path = await upload(whole);
    this.#base = whole.size > SMALL_BYTES ? { path, campaign, allowance: whole.size } : null;
    return { path, digest };
  }
}

/** @param {Bytes} bytes */
const packed = (bytes) => transformed(bytes, new CompressionStream("gzip"));

/**
 * @param {Blob} contents
 * @returns {Promise<string>} Its path.
 */
async function upload(contents, name = `${new Date().toISOString().slice(0, 10)}-${foundry.utils.randomID()}.txt`) {
  const picker = foundry.applications.apps.FilePicker.implementation;
  const file = new File([await base64(contents)], name, { type: "text/plain" });
  // It fails if the folder is there. If it fails otherwise, so does the upload.
  if (!hasUploaded) await picker.createDirectory("data", folder()).catch(() => null);
  const reply = await picker.upload("data", folder(), file, {}, { notify: false });
  const path = reply && "path" in reply && reply.path;
  hasUploaded = !!path;
  if (!path) throw new Error(tell("UploadRefused"));
  return path;
}

/**
 * Upload some words, and read them back. Always to one file, since none can be deleted.
 * @param {string} words
 */
export async function thereAndBack(words) {
  const path = await upload(await packed(new TextEncoder().encode(words)), "self-check.txt");
  return new TextDecoder().decode(await fetched(`${path}?${foundry.utils.randomID()}`));
}

/**
 * The campaign that a record names, and no other. Records of release 1.1.0 have no digest.
 * @param {Copy} copy
 */
export async function download(copy) {
  const contents = await fetched(copy.path);
  const base = copy.base && (await fetched(copy.base));
  try {
    const campaign = base ? rebuilt(base, contents) : contents;
    if (!copy.digest || copy.digest === digestOf(campaign)) return campaign;
  } catch {
    // A difference that does not fit its base is refused like any other wrong file.
  }
  throw notAsRecorded(copy);
}

/** @param {Copy} copy */
export const notAsRecorded = ({ path }) => new Unreadable(tell("NotAsRecorded", { file: addressOf(path) }));

/**
 * A world that was duplicated has the file in its own folder. Some hosts keep it elsewhere.
 * @param {string} path
 */
function addressOf(path) {
  return URL.canParse(path) ? path : foundry.utils.getRoute(`${folder()}/${path.split("/").at(-1)}`);
}

/** @param {string} path */
async function fetched(path) {
  const address = addressOf(path);
  try {
    const response = await fetch(address, { cache: "no-store" });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const bytes = Uint8Array.from(atob(await response.text()), (letter) => letter.charCodeAt(0));
    return new Uint8Array(await (await transformed(bytes, new DecompressionStream("gzip"))).arrayBuffer());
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
  h("a", { href, download: `${game.world.id}.campaign` }).click();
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
