// What the page may have to say before it can ask the server for its words.

/** @type {Record<string, string | undefined>} */
export const FRENCH = {
  "Connecting…": "Connexion…",
  "It is wrong or was revoked, or its character is gone. Ask the GM for a new one.":
    "Il est erroné ou révoqué, ou son personnage a été retiré. Demandez-en un nouveau au MJ.",
  "Players get theirs from the GM. The GM’s is printed by “convalesce serve”.":
    "Les joueurs reçoivent le leur du MJ. Celui du MJ est affiché par « convalesce serve ».",
  "The server is not answering yet. This page keeps trying.":
    "Le serveur ne répond pas encore. Cette page réessaie toute seule.",
  "This link does not work": "Ce lien ne fonctionne pas",
  "This page needs your link": "Il faut votre lien pour entrer",
};
