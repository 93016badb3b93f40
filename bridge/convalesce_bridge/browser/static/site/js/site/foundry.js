// The link from which Foundry installs the module, on a site that was built with one.

import { h } from "../dom.js";
import { openDialog } from "../forms/dialog.js";
import { t } from "../words.js";

export const MANIFEST = document.querySelector("meta[name=foundry-module]")?.getAttribute("content");

export function openFoundryLink() {
  const link = h("input", { type: "text", readonly: true, value: MANIFEST });
  link.addEventListener("focus", () => link.select());
  openDialog({ title: t("Foundry module") }, () => [
    h("p", {}, t("In Foundry’s setup, choose Add-on Modules, then Install Module, and paste this link. The module needs no server.")),
    h("label", { class: "field" }, t("Manifest URL"), link),
  ]);
}
