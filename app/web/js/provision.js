// The drawer: one whole provision, the quoted words marked, and the chain above and below it.

import { address, amended, go } from "./address.js";
import { call } from "./api.js";
import { badge, button, byId, dotted, failure, fill, groupBy, h, latestOnly, notes, officialLink } from "./dom.js";

const STATUSES = { in_force: ["시행 중", "good"], deleted: ["삭제됨", "bad"], pending: ["시행 전", "caution"] };

const drawer = byId("provision");
const body = byId("provision-body");
const nextSignal = latestOnly();
const firstChain = () => body.querySelector(".full-text ~ .chain");

/** `runs` are the passages to highlight, the most important first; `pinpoint` is a 항 or 호 to go to. */
export function openProvision(id, day, runs = [], pinpoint = "") {
  const depth = drawer.open ? (history.state?.depth ?? 0) + 1 : 0;
  go(amended({ provision: id, as_of: day, at: pinpoint }), { runs, depth });
}

export const provisionLink = (label, ...place) => button(label, () => openProvision(...place), ".link");
export const idLink = (id, day) => provisionLink(id.replace("||", " "), id, day);

export const caseLine = (summary) =>
  summary &&
  dotted(summary.tribunal, summary.decided ?? "날짜 표시 없음", summary.outcome, summary.compensation_ratio && `배상비율 ${summary.compensation_ratio}`);

/** The same words can recur in one article, so each run is sought nearest to the first. */
function places(text, runs, from) {
  const anchor = Math.max(0, text.indexOf(runs[0], from));
  const found = runs.map((run) => {
    const starts = [text.lastIndexOf(run, anchor), text.indexOf(run, anchor)].filter((start) => start >= 0);
    const [start] = starts.sort((a, b) => Math.abs(a - anchor) - Math.abs(b - anchor));
    return { start, end: start + run.length, main: run === runs[0] };
  });
  return found.filter(({ start }) => start !== undefined);
}

function highlighted(text, runs, spans = []) {
  // The server counts code points. A string's own indices count UTF-16 units.
  const index = (point) => Array.from(text).slice(0, point).join("").length;
  const parts = spans.map(([start, end]) => ({ start: index(start), end: index(end) }));
  const words = places(text, runs, parts[0]?.start);
  const marks = [...words, ...parts.map((part) => ({ ...part, main: !words.length }))];
  const cuts = [...new Set([0, text.length, ...marks.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return cuts.slice(1).map((cut, at) => {
    const piece = text.slice(cuts[at], cut);
    const over = marks.filter(({ start, end }) => start < cut && cut <= end);
    return over.length ? h(over.some(({ main }) => main) ? "mark.main" : "mark", piece) : piece;
  });
}

function chain(links, total, day) {
  const groups = groupBy(links, (link) => link.relation_label);
  const item = (link) => {
    const name = link.label;
    const state = link.deleted ? ["삭제됨", "bad"] : !link.in_corpus && ["자료에 없음", "neutral"];
    return h("li", link.in_corpus ? provisionLink(name, link.evidence_id, day, [], link.pinpoint) : name, " ", h("span.quiet", link.title), " ", state && badge(state));
  };
  return [
    [...groups].map(([label, members]) => h("section.chain", h("h3", label), h("ul", members.map(item)))),
    total > links.length && h("p.quiet", `외 ${total - links.length}건`),
  ];
}

function page(provision, { day, runs }) {
  const until = provision.valid_until && `${provision.valid_until} 전까지 적용`;
  return [
    h(
      "header",
      h("p.quiet", [provision.source_name, ...provision.headings].join(" › ")),
      h("h2", `${provision.citation_id} ${provision.title}`),
      h("p.tags", !provision.case && badge(STATUSES[provision.status]), badge([provision.authority_label, "neutral"]), officialLink(provision.url)),
      h("p.quiet", dotted(caseLine(provision.case) || provision.version, until, `기준일 ${provision.as_of}`)),
    ),
    provision.notices.length > 0 && h("div", notes(provision.notices)),
    provision.successors.length > 0 &&
      h("section.chain", h("h3", "이어받은 조문"), h("ul", provision.successors.map((id) => h("li", idLink(id, day))))),
    h("p.wording.full-text", highlighted(provision.text, runs, provision.spans)),
    chain(provision.references, provision.references_total, day),
    chain(provision.referenced_by, provision.referenced_by_total, day),
  ];
}

async function show() {
  const { provision: id, as_of: day, at: pinpoint } = address().parameters;
  const place = { id, day, pinpoint, runs: history.state?.runs ?? [] };
  const signal = nextSignal();
  if (!id) return drawer.close();
  dispatchEvent(new CustomEvent("provision", { detail: id }));
  byId("provision-back").hidden = !history.state?.depth;
  byId("provision-links").hidden = true;
  byId("provision-name").textContent = place.id.replace("||", " ");
  fill(body, h("p.working.busy", "조문을 불러오는 중입니다"));
  if (drawer.open) body.focus();
  else drawer.showModal();
  try {
    const provision = await call(`provisions/${encodeURIComponent(place.id)}`, { parameters: { as_of: place.day, pinpoint: place.pinpoint }, signal });
    fill(body, page(provision, place));
    byId("provision-name").textContent = `${provision.source_name} ${provision.citation_id}`;
    body.scrollTop = 0;
    // Under a long article the chain lies screens away, where nobody would look for it.
    byId("provision-links").hidden = !(firstChain()?.getBoundingClientRect().top > innerHeight);
    const quote = body.querySelector("mark.main");
    if (quote?.getBoundingClientRect().bottom > innerHeight) quote.scrollIntoView({ block: "start" });
  } catch (error) {
    if (signal.aborted) return;
    const offer = (value) =>
      error.rule?.startsWith("date.") ? provisionLink(`${value} 기준으로 보기`, place.id, value, [], place.pinpoint) : idLink(value, place.day);
    fill(body, failure(error, show), h("ul", error.suggestions?.map((value) => h("li", offer(value)))));
  }
}

export function startProvision() {
  byId("provision-back").onclick = () => history.back();
  for (const name of ["popstate", "address", "connected"]) addEventListener(name, show);
  drawer.onclose = () => !drawer.open && address().parameters.provision && go(amended({ provision: "", as_of: "", at: "" }));
  byId("provision-links").onclick = () => {
    firstChain().querySelector("button")?.focus({ preventScroll: true });
    firstChain().scrollIntoView({ block: "start" });
  };
  // Not on click, which also fires when a selection of text ends outside the drawer.
  drawer.onpointerdown = (event) => event.target === drawer && drawer.close();
}
