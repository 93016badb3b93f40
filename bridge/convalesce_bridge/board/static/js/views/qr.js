import { svg } from "../dom.js";
import { t } from "../words.js";

/** @param {string[]} rows Of dark (1) and light (0) squares. */
export function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const attributes = { class: "qr", viewBox: `0 0 ${rows.length} ${rows.length}`, role: "img" };
  return svg(
    "svg",
    { ...attributes, "aria-label": t("QR code of the link") },
    svg("path", { d: squares.join("") }),
  );
}
