// Reads codes and links as people really pass them on: through chat programs, mail scanners and other keyboards.

/** Cyrillic and Greek letters, each with the character that it looks like. */
const LOOK_ALIKES = "ВB СC НH КK МM РP ТT ХX З3 ЅS ЈJ ΒB ΖZ ΗH ΚK ΜM ΝN ΡP ΤT ΧX".split(" ");

/** Every script's digits stand in a row from zero, so a digit's value is the count of those just before it. */
function digitValue(digit: string): number {
  let value = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint((digit.codePointAt(0) ?? 0) - value - 1))) value++;
  return value % 10;
}

/** A room's code in its one spelling. A group's code keeps its dots. */
export function normalizeCode(typed: string): string {
  const plain = [...typed.normalize("NFKC").toUpperCase()]
    .map((character) => LOOK_ALIKES.find((pair) => pair[0] === character)?.[1] ?? character)
    .join("")
    .replace(/\p{Nd}/gu, (digit) => String(digitValue(digit)))
    .replace(/[^\p{L}\d.]|\p{DI}/gu, "");
  return plain.match(/^\w{6}\.\d+\.\d+/)?.[0] ?? plain.replace(/\./g, "");
}

/** Unlike decodeURIComponent, it does not throw on escapes that are not UTF-8. */
const unescaped = (text: string) => new URLSearchParams(`_=${text.replace(/&/g, "%26")}`).get("_") ?? "";

function mendFragment(fragment: string): string {
  // Some scanners escape the whole of it once more, and HTML mail escapes its ampersands.
  const text = (fragment.includes("=") ? fragment : unescaped(fragment)).replace(/&amp(;|%3B)/gi, "&");
  return text.match(/^host=[\w-]+/)?.[0] ?? text;
}

/** A page's address, relative to the base, as it was before it was damaged. If it names no page it is undefined. */
export function mendAddress(address: string): string | undefined {
  const [, front = "", fragment = ""] = address.match(/^(.*?)(?:(?:#|%23|%2523)(.*))?$/s) ?? [];
  const [path = "", query] = front.split(/\?(.*)/s);
  const rest = (query ? `?${query}` : "") + (fragment ? `#${mendFragment(fragment)}` : "");
  const [first = "", second = "", third = ""] = path.split("/").filter(Boolean).map(unescaped);
  const page = first.toLowerCase().match(/^(level|lesson|check|compare)\b/)?.[0];
  if (page) return page + rest;
  if (!/[\p{L}\d]/u.test(first)) return `./${rest}`;

  const inFull = first.toLowerCase() === "r";
  const code = normalizeCode(inFull ? second : first);
  if (inFull ? !code : !/^[^\WAEIOUY]{6}$/.test(code)) return undefined;
  const view = (inFull ? third : second).toLowerCase().match(/^(projector|replay|report)/)?.[0];
  return `r/${encodeURIComponent(code)}${view ? `/${view}` : ""}${rest}`;
}
