// What may have to be said when Python has not started, or cannot.

/** @typedef {"full" | "denied" | "elsewhere" | "failed" | "taken" | "missing"} Kind */

/** @type {Record<string, Record<Kind, string>>} */
const WORDS = {
  en: {
    full: "This browser’s storage is full, so nothing was changed. Download a copy of the campaign, then free some space.",
    denied:
      "This browser does not let the page store anything, so nothing was changed. Allow this site to keep data, or leave private browsing.",
    elsewhere: "This campaign is now open in another tab, or was changed there.",
    failed: "The engine stopped: {detail}",
    taken: "There is already a campaign named {detail}.",
    missing: "There is no campaign named {detail} in this browser.",
  },
  fr: {
    full: "Le stockage de ce navigateur est plein : rien n’a été modifié. Téléchargez une copie de la campagne, puis libérez de la place.",
    denied:
      "Ce navigateur ne laisse pas la page enregistrer : rien n’a été modifié. Autorisez ce site à conserver des données, ou quittez la navigation privée.",
    elsewhere: "Cette campagne est maintenant ouverte dans un autre onglet, ou y a été modifiée.",
    failed: "Le moteur s’est arrêté : {detail}",
    taken: "Il y a déjà une campagne nommée {detail}.",
    missing: "Il n’y a pas de campagne nommée {detail} dans ce navigateur.",
  },
};

/** Why something was not done. With the kind "refused", `detail` is already the user's message. */
export class Trouble extends Error {
  /** @param {Kind | "refused"} kind @param {string} detail */
  constructor(kind, detail = "") {
    super(detail);
    this.kind = kind;
  }
}

/** @param {unknown} error @param {string} language */
export function explain(error, language) {
  // The last line of a Python traceback names its cause.
  const cause = String(error).trim().split("\n").at(-1);
  const { kind, message } = error instanceof Trouble ? error : new Trouble("failed", cause);
  if (kind === "refused") return { kind, message };
  const sentence = (WORDS[language] ?? WORDS.en)[kind].replace("{detail}", () => message);
  return { kind: kind === "taken" || kind === "missing" ? "refused" : kind, message: sentence };
}
