import { isDirection } from "../art/cells";
import { eventArt } from "../games";
import type { GameEvent } from "../protocol";

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** What happened in the room and needs no author. */
const OUTCOMES: Record<string, string> = {
  queue_trimmed: "Some who were away left the line",
  poll_cancelled: "The poll was put away",
  round_ended: "The round is over",
  match_ended: "The match is over",
};

/** What a member did, after their name. */
const DEEDS: Record<string, string> = {
  queued: "lined up to play",
  unqueued: "left the line",
  queue_cleared: "cleared the line",
  undone: "undid a step",
  rewound: "rewound the game",
  loaded: "loaded a new board",
  lesson_step: "showed a step of the lesson",
  configured: "changed the settings",
  breakout_opened: "sent the class into groups",
  breakout_joined: "joined a group",
  breakout_closed: "called everyone back",
  spotlight: "changed what the projector shows",
  lobby_opened: "called everyone to a match",
  match_started: "started a match",
  match_stopped: "stopped the match",
  match_closed: "went back to the room",
};

const ROLES: Record<string, string> = { host: "is now a host", editor: "is now editing", spectator: "is now watching" };

/** An event as a sentence: who, if anyone, and the rest. */
export interface Told {
  who?: string;
  what: string;
}

/** Tells an event, unless it is of a kind that this client does not know. */
export function tell(event: GameEvent, game = ""): Told | undefined {
  const { type, by, text } = event;
  const who = event.name ?? (by ? "The host" : "The class");
  const whom = event.member_name ?? event.name ?? "Someone";
  if (isDirection(type)) return { who, what: `moved ${type}` };
  if (type === "lost" && text === "ended") return { what: "The game has ended" };
  switch (type) {
    case "move":
      return { who, what: text ?? "made a move" };
    case "edit":
      return { who, what: `${text ?? "edited the board"}${event.unkept ? ", which a restart cannot keep" : ""}` };
    case "restarted":
      return { who, what: text ? `restarted the game, ${text}` : "restarted the game" };
    case "round_started":
      return { who: whom, what: "runs" };
    case "passed":
      return { who: whom, what: "made no edit" };
    case "missed":
      return { who: whom, what: "chose an edit that no longer fitted" };
    case "scored":
      return { who: whom, what: `scored ${text}` };
    case "seated":
      return { who: whom, what: "took the seat" };
    case "unseated":
      return { who: whom, what: "left the seat" };
    case "role":
      return { who: whom, what: ROLES[text ?? ""] ?? "has a new role" };
    case "removed":
      return { who, what: "removed someone" };
    case "sent_away":
      return { who, what: `sent away ${counted(Number(text), "newcomer")}` };
    case "renamed":
      return { who, what: "has a new name" };
    case "poll_closed":
      return { what: event.outcome ? `The poll closed. ${event.outcome}` : "The poll closed" };
    case "poll_again":
      return { who, what: "asked everyone to discuss and vote again" };
    case "poll_opened":
      return by ? { who, what: "opened a poll" } : { what: "A new round of voting opened" };
  }
  if (DEEDS[type]) return { who, what: DEEDS[type] };
  const what = OUTCOMES[type] ?? eventArt(game, type, text)?.told;
  return what ? { what } : undefined;
}

/** The events as plain sentences. */
export const sentences = (events: GameEvent[]) =>
  events
    .flatMap((event) => tell(event) ?? [])
    .map(({ who, what }) => (who ? `${who} ${what}.` : `${what}.`))
    .join(" ");
