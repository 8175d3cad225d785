// Calls to the server. Paths are relative, so that the page also works under a proxy's prefix.

import { saveFile } from "./dom.js";

export class Problem extends Error {
  constructor({ code, detail, suggestions = [], verifier_error: rule }) {
    super(detail);
    Object.assign(this, { code, suggestions, rule });
  }
}

const offline = () =>
  new Problem({ code: "offline", detail: "연결이 끊겼거나 서버가 꺼져 있습니다. 결과를 받지 못했습니다." });

/** Stands for a 기준일 that is half typed. No request that carries it is sent. */
export const NO_DAY = "기준일을 연, 월, 일까지 올바르게 입력해 주세요.";

async function send(path, { body, method = body ? "POST" : "GET", parameters = {}, signal } = {}) {
  const day = body instanceof FormData ? body.get("as_of") : (body ?? parameters).as_of;
  if (day === NO_DAY) throw new Problem({ code: "invalid", detail: NO_DAY });
  const key = sessionStorage.getItem("api-key");
  const headers = key ? { Authorization: `Bearer ${key}` } : {};
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  const url = query.size === 0 ? path : `${path}?${query}`;
  const response = await fetch(url, { method, headers, body, signal }).catch(() => {
    throw offline();
  });
  if (response.ok) return response;
  if (response.status === 401) dispatchEvent(new Event("unauthorized"));
  const fromProxy = { code: { 401: "unauthorized", 403: "no_user" }[response.status] ?? "internal_error", detail: `서버가 HTTP ${response.status} 오류를 보냈습니다.` };
  throw new Problem(await response.json().catch(() => fromProxy));
}

export async function call(path, options) {
  const response = await send(path, options);
  return response.status === 204 ? null : response.json().catch(() => Promise.reject(offline()));
}

/** Yields `[name, data]` up to the answer. EventSource can neither POST nor send a key. */
export async function* events(path, options) {
  const reader = (await send(path, options)).body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  while (true) {
    const { value } = await reader.read().catch(() => ({}));
    if (value === undefined) throw offline();
    const blocks = (unread + value).split("\n\n");
    unread = blocks.pop();
    for (const block of blocks) {
      const lines = block.split("\n");
      const field = (name) => lines.find((line) => line.startsWith(`${name}: `))?.slice(name.length + 2);
      if (!field("event")) continue; // a keep-alive
      const data = JSON.parse(field("data"));
      if (field("event") === "error") throw new Problem(data);
      yield [field("event"), data];
      if (field("event") === "answer") return;
    }
  }
}

/** A plain link could not carry the key. */
export async function download(path, parameters, name) {
  saveFile(await (await send(path, { parameters })).blob(), name);
}

export const downloadAs = (format, path, parameters, name) => download(path, { ...parameters, format }, `${name}.${format}`);
