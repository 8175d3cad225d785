// Building blocks. A string only ever becomes a text node, never markup.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h("p.quiet", {onclick, title}, "text", child)`. The properties may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  return fill(element, children);
}

export function fill(element, ...children) {
  const fragment = new DocumentFragment();
  for (const child of present(children)) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

/** `Map.groupBy`, which the browsers on locked-down desktops may not have yet. */
export function groupBy(items, keyOf) {
  const groups = new Map(items.map((item) => [keyOf(item), []]));
  for (const item of items) groups.get(keyOf(item)).push(item);
  return groups;
}

export const badge = ([label, tone]) => h(`span.badge.${tone}`, label);
export const notes = (texts, tone = "caution") => texts.map((text) => h(`p.note.${tone}`, text));
export const button = (label, onclick, look = "") => h(`button${look}`, { type: "button", onclick }, label);
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** A document's own link could be `javascript:`. */
export function officialLink(url, label = "공식 원문 ↗") {
  return /^https?:\/\//i.test(url ?? "") && h("a", { href: url, target: "_blank", rel: "noreferrer" }, label);
}

const FAILURES = {
  index_unavailable: "색인을 쓸 수 없어 찾아보지 못했습니다",
  audit_unavailable: "기록을 남길 수 없어 답하지 않았습니다",
  not_found: "찾을 수 없습니다",
  invalid: "입력을 확인해 주세요",
  too_large: "너무 큽니다",
  unauthorized: "API 키가 필요합니다",
  no_user: "다시 로그인해 주세요",
  forbidden: "권한이 없습니다",
  busy: "잠시 후 다시 시도해 주세요",
  offline: "서버에 연결할 수 없습니다",
};

export function failure(error, retry) {
  const hopeless = ["invalid", "too_large", "not_found"].includes(error.code);
  const card = h(
    "div.card.failure.bad",
    { role: "alert" },
    h("h2", FAILURES[error.code] ?? "요청을 처리하지 못했습니다"),
    error.code === "index_unavailable" && h("p", "근거가 없다는 뜻이 아닙니다. 관리자에게 아래 내용을 전해 주세요."),
    h("p.quiet", error.message),
    retry && !hopeless && button("다시 시도", retry),
  );
  if (retry && error.code === "unauthorized") addEventListener("connected", () => card.isConnected && retry(), { once: true });
  return card;
}

/** Returns a function that gives a fresh abort signal, and aborts the one it gave before. */
export function latestOnly() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

export function setStatus(element, text = "", busy = Boolean(text)) {
  element.textContent = text;
  element.classList.toggle("busy", busy);
}

/** A handler that does `work`, then says `done`, or why not, in `outcome`. */
export const reporting = (outcome, done, work) => async () => {
  try {
    await work();
    outcome.textContent = done;
  } catch (error) {
    outcome.textContent = error.message;
  }
};

export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copyText(text) {
  if (await navigator.clipboard?.writeText(text).then(() => true, () => false)) return;
  // An intranet page on plain HTTP has no clipboard API.
  const put = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", put);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", put);
  if (!copied) throw new Error("브라우저가 복사를 허용하지 않았습니다.");
}
