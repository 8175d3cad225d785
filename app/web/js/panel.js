// A part of the page that is fetched: first that it is loading, then the result or the failure.

import { address } from "./address.js";
import { call, downloadAs } from "./api.js";
import { button, byId, failure, fill, h, latestOnly } from "./dom.js";
import { session } from "./session.js";

const FEWEST_ON_A_FULL_PAGE = 8; // of the very longest records
const PART = 100;

const signals = {};

export async function load(id, path, parameters, render) {
  const signal = (signals[id] ??= latestOnly())();
  fill(byId(id), h("p.working.busy", "불러오는 중입니다"));
  try {
    fill(byId(id), render(await call(path, { parameters, signal }), parameters));
  } catch (error) {
    if (!signal.aborted) fill(byId(id), failure(error, () => load(id, path, parameters, render)));
  }
}

export function summary(text, path, parameters, name, formats = ["csv"]) {
  const save = (format) => downloadAs(format, path, parameters, name).catch((error) => row.after(failure(error)));
  const buttons = formats.map((format) => button(`${format.toUpperCase()} 내려받기`, () => save(format)));
  const row = h("div.heading.summary", h("p.quiet", text), h("div.downloads", buttons));
  return row;
}

/** Calls `show` with the address whenever a view is entered, or one of `also` happens in it. */
export function onView(view, show, ...also) {
  for (const name of ["view", "connected", ...also]) addEventListener(name, () => session.info && address().view === view && show(address()));
}

/** Records, newest first, and a button for the page after them. */
export function pages(path, row, none) {
  const page = ({ records }, parameters) => {
    const next = { ...parameters, before: records.at(-1)?.sequence };
    const more = button("더 보기", () =>
      call(path, { parameters: next }).then(
        (reply) => more.replaceWith(h("div", page(reply, next))),
        (error) => more.after(failure(error)),
      ),
    );
    return records.length ? [h("ul.rows", records.map(row)), records.length >= FEWEST_ON_A_FULL_PAGE && more] : h("p.quiet", parameters.before ? "더 없습니다." : none);
  };
  return page;
}

/** Draws the first of `items` in `list`, and returns a button for more. Thousands at once would freeze the page. */
export function inParts(list, items, draw) {
  const left = [...items];
  const extend = () => {
    list.append(...left.splice(0, PART).map((item) => draw(item)));
    Object.assign(more, { hidden: !left.length, textContent: `더 보기 (${left.length.toLocaleString("ko")}건 남음)` });
  };
  const more = button("", extend, ".repeats");
  extend();
  return more;
}

/** Draws the items that have every word typed in `box`, now and whenever it changes. */
export function filtered(box, items, wordsOf, draw) {
  const shown = h("div");
  box.oninput = () => {
    const words = box.value.normalize().toLowerCase().split(/\s+/);
    const found = items.filter((item) => words.every((word) => wordsOf(item).join(" ").toLowerCase().includes(word)));
    fill(shown, found.length ? draw(found) : h("p.quiet", "해당하는 것이 없습니다."));
  };
  box.oninput();
  return shown;
}

/** The server gives records in UTC or in Seoul's time; the page always shows Seoul's. */
export const moment = (iso) => new Date(iso).toLocaleString("sv", { timeZone: "Asia/Seoul" }).slice(0, 16);
