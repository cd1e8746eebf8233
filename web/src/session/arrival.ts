import { getRoom } from "../net/api";
import { followsOn, holderOf, linkToken, setTabKey, tabKey } from "../net/keys";
import { storedToken } from "../net/storage";
import type { Holder } from "../protocol";

/** A key, and whose it is. */
export interface Keyholder extends Holder {
  token: string;
}

/** Whom a page opens as, or what must be asked first. With no token it opens as someone new. */
export type Arrival =
  | { ask?: undefined; token?: string }
  | { ask: "which"; held: Keyholder; linked: Keyholder }
  | { ask: "still you"; held: Keyholder; title: string };

/** The arrival, if it can be told without the server, as it can on a first visit and after a reload. */
export function plainArrival(code: string, asks: boolean): Arrival | undefined {
  const [link, held, tab] = [linkToken(), storedToken(code), tabKey(code)];
  if (link) return !asks || !held || held === link || tab?.token === link ? { token: link } : undefined;
  if (tab && followsOn(code)) return { token: tab.token };
  const token = held ?? tab?.token;
  return asks && token ? undefined : { token };
}

/** The arrival where plainArrival has none. A key that the room refuses is passed on, for the page to say why. */
export async function checkedArrival(code: string): Promise<Arrival> {
  const link = linkToken();
  const token = storedToken(code) ?? tabKey(code)?.token;
  const [held, linked] = await Promise.all([keyholder(code, token), keyholder(code, link)]);
  if (link)
    return held && linked && held.member.id !== linked.member.id ? { ask: "which", held, linked } : { token: link };
  if (!held?.personal_code) return { token };

  // Elsewhere nothing is put down to a name, and nothing is spoilt for the next person.
  const { state } = await getRoom({ code, token });
  if (!state.report_names && state.lesson?.pace !== "own") return { token };
  // Whoever had this tab before may have gone, so a reload must ask too.
  if (storedToken(code)) setTabKey(code, undefined);
  return { ask: "still you", held, title: state.lesson?.title ?? state.settings.title };
}

async function keyholder(code: string, token?: string): Promise<Keyholder | undefined> {
  const holder = await holderOf(code, token);
  return holder && token ? { ...holder, token } : undefined;
}
