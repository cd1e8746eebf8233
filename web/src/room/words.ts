import type { GameEvent, Move } from "../protocol";

export const DIRECTIONS = { w: "up", a: "left", s: "down", d: "right" } as const;

export type Direction = (typeof DIRECTIONS)[Move];

export const isMove = (text: string): text is Move => Object.hasOwn(DIRECTIONS, text);

export const isDirection = (text: string): text is Direction => Object.values<string>(DIRECTIONS).includes(text);

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** What happened on the board, which needs no author. */
const OUTCOMES: Record<string, string> = {
  drowned: "Splash! The frog fell in the water",
  bitten: "Ouch! A bug got the frog",
  crashed: "The prince walked into a wall",
  caught: "A monster saw the prince",
  slain: "The prince slew a monster",
  armed: "The prince picked up a weapon",
  rescued: "The prince found Snow White",
  mine: "Boom! That was a mine",
  healed: "A first-aid kit restored some health",
  won: "The game is won",
  lost: "The game is lost",
  poll_closed: "The poll closed",
  poll_cancelled: "The poll was put away",
};

/** What a member did, after their name. */
const DEEDS: Record<string, string> = {
  queued: "lined up to play",
  unqueued: "left the line",
  restarted: "restarted the game",
  undone: "undid a step",
  rewound: "rewound the game",
  loaded: "loaded a new board",
  configured: "changed the settings",
  breakout_opened: "sent the class into groups",
  breakout_joined: "joined a group",
  breakout_closed: "called everyone back",
  spotlight: "changed what the projector shows",
};

const ROLES: Record<string, string> = { host: "is now a host", editor: "is now editing", spectator: "is now watching" };

/** An event as a sentence: who, if anyone, and the rest. */
export interface Told {
  who?: string;
  what: string;
}

/** Tells an event, unless it is of a kind that this client does not know. */
export function tell(event: GameEvent): Told | undefined {
  const { type, by, text } = event;
  const who = event.name ?? (by ? "The host" : "The class");
  const whom = event.member_name ?? event.name ?? "Someone";
  if (isDirection(type)) return { who, what: `moved ${type}` };
  switch (type) {
    case "edit":
      return { who, what: text ?? "edited the board" };
    case "seated":
      return { who: whom, what: "took the seat" };
    case "unseated":
      return { who: whom, what: "left the seat" };
    case "role":
      return { who: whom, what: ROLES[text ?? ""] ?? "has a new role" };
    case "removed":
      return { who, what: "removed someone" };
    case "renamed":
      return { who, what: "has a new name" };
    case "poll_opened":
      return by ? { who, what: "opened a poll" } : { what: "A new round of voting opened" };
  }
  if (DEEDS[type]) return { who, what: DEEDS[type] };
  return OUTCOMES[type] ? { what: OUTCOMES[type] } : undefined;
}

/** What lost the game, if that is what these events end with. */
export function causeOfLoss(events: GameEvent[]): string | undefined {
  const end = events.findLastIndex(({ type }) => type === "lost");
  const replaced = events.slice(end).some(({ type }) => ["rewound", "undone", "loaded"].includes(type));
  return end > 0 && !replaced ? OUTCOMES[events[end - 1]?.type ?? ""] : undefined;
}

/** The events as plain sentences. */
export const sentences = (events: GameEvent[]) =>
  events
    .flatMap((event) => tell(event) ?? [])
    .map(({ who, what }) => (who ? `${who} ${what}.` : `${what}.`))
    .join(" ");
