// What the page has to tell the player, over the top of the picture. Each notice is in the HTML.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Whether each notice's cause held when last asked, so that one which was closed stays closed. */
const causes = /** @type {Map<string, boolean>} */ (new Map());

/** @param {string} id @param {boolean} holds */
export function notify(id, holds) {
  if (causes.get(id) !== holds) element(id).hidden = !holds;
  causes.set(id, holds);
}

for (const notice of /** @type {HTMLCollectionOf<HTMLElement>} */ (element("notices").children)) {
  notice.querySelector(".close")?.addEventListener("click", () => (notice.hidden = true));
}
