// The list of exhibits, and the page's address, which names one of them.

import { element, notify } from "./notices.js";

export const places = [...document.querySelectorAll("nav ol")].flatMap((list, chapter) =>
  [...list.querySelectorAll("a")].map((link, exhibit) => ({ chapter, exhibit, link })),
);

/** @typedef {(typeof places)[number]} Place */

const nameOf = (/** @type {Place} */ { link }) => link.querySelector("b")?.textContent ?? "";

/** The address's fragment, as its author typed it. */
function fragment() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

/** The place that the address names: the first if it is bare. If there is none, the page says so. */
export function addressed() {
  const typed = fragment();
  const place = typed ? places.find(({ link }) => link.hash === `#${typed.toLowerCase()}`) : places[0];
  // Withdrawn first, so that a second wrong address is news again.
  notify("no-exhibit", false);
  if (!place) explain(typed);
  return place;
}

/** @param {string} typed */
function explain(typed) {
  const letters = (/** @type {string} */ text) => text.toLowerCase().replace(/[^a-z]/g, "");
  const wanted = letters(typed);
  const near = places.find(({ link }) => {
    const name = letters(link.hash);
    return wanted.length > 2 && (name.includes(wanted) || wanted.includes(name));
  });
  element("typed").textContent = typed.length > 32 ? `${typed.slice(0, 32)}…` : typed;
  element("guess").hidden = !near;
  if (near) Object.assign(element("near"), { href: near.link.hash, textContent: nameOf(near) });
  notify("no-exhibit", true);
}

/** Marks a place in the list, and names it in the title and on the cover. @param {Place} place */
export function highlight(place) {
  for (const { link } of places) link.ariaCurrent = link === place.link ? "page" : null;
  document.title = `${nameOf(place)} · Bestiary`;
  element("destination").textContent = nameOf(place);
}

/** Follows the game to where the player has turned it. @param {Place} place */
export function arrive(place) {
  if (place.link.ariaCurrent) return;
  history.replaceState(null, "", place.link.hash);
  notify("no-exhibit", false);
  highlight(place);
}
