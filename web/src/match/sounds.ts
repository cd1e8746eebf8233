// A few notes made on the spot, so there is nothing to download.
import { useEffect, useRef, useState } from "preact/hooks";
import { readStored, writeStored } from "../net/storage";
import type { Match } from "../protocol/match";
import { lateBuilders } from "./words";

/** Each is a run of pitches, in semitones from the A above middle C. */
const TUNES = {
  step: { notes: [3], beat: 0.05, wave: "sine" },
  slip: { notes: [-9, -13], beat: 0.09, wave: "triangle" },
  built: { notes: [-17], beat: 0.12, wave: "triangle" },
  scored: { notes: [14, 19], beat: 0.08, wave: "triangle" },
  turn: { notes: [7, 12], beat: 0.12, wave: "sine" },
  won: { notes: [3, 7, 10, 15], beat: 0.11, wave: "triangle" },
  lost: { notes: [-2, -5, -9, -14], beat: 0.16, wave: "triangle" },
  podium: { notes: [3, 3, 7, 10, 7, 10, 15], beat: 0.13, wave: "triangle" },
} satisfies Record<string, { notes: number[]; beat: number; wave: OscillatorType }>;

type Tune = keyof typeof TUNES;

let speaker: AudioContext | undefined;

/** A browser may keep a page silent until a tap or a key press. */
function wake(): AudioContext {
  speaker ??= new AudioContext();
  speaker.resume();
  return speaker;
}

function play(tunes: Tune[]) {
  if (speaker?.state !== "running") return;
  let at = speaker.currentTime;
  for (const { notes, beat, wave } of tunes.map((tune) => TUNES[tune])) {
    for (const note of notes) {
      const tone = new OscillatorNode(speaker, { type: wave, frequency: 440 * 2 ** (note / 12) });
      const volume = new GainNode(speaker);
      volume.gain.setValueAtTime(0.2, at).exponentialRampToValueAtTime(0.001, at + 2 * beat);
      tone.connect(volume).connect(speaker.destination);
      tone.start(at);
      tone.stop(at + 2 * beat);
      at += beat;
    }
    at += beat;
  }
}

/** What a change in the match sounds like. It goes by the state, so a reload is silent. */
function tunesFor(was: Match | undefined, now: Match, me: string): Tune[] {
  const called = (match?: Match) =>
    !!match && (lateBuilders(match).includes(me) || (match.turn === me && match.moves === 0));
  const turn: Tune[] = called(now) && !called(was) ? ["turn"] : [];
  if (was?.id !== now.id || was.round !== now.round) return turn;
  if (now.status !== was.status) return now.stopped ? [] : ["podium"];
  if (now.results.length > was.results.length) return [now.results.at(-1)?.outcome === "won" ? "won" : "lost"];
  if (now.builds.length > was.builds.length) return [now.builds.at(-1)?.points ? "scored" : "built", ...turn];
  if (now.moves > was.moves) return [now.wasted > was.wasted ? "slip" : "step", ...turn];
  return [];
}

/** Plays a match's sounds once they have been asked for, and gives the switch, which is on only while they can be heard. */
export function useSounds(match: Match | undefined, me: string) {
  const [on, setOn] = useState(readStored("sounds") === "on");
  const [awake, setAwake] = useState(false);
  const before = useRef(match);

  useEffect(() => {
    const tunes = on && match ? tunesFor(before.current, match, me) : [];
    before.current = match;
    play(tunes);
    if (tunes.includes("turn")) navigator.vibrate?.(80);
  }, [match]);

  useEffect(() => {
    if (!on) return;
    const woken = wake();
    const note = () => setAwake(woken.state === "running");
    // The switch looks after its own presses.
    const wakeElsewhere = ({ target }: Event) =>
      target instanceof Element && !target.closest("[data-sounds]") && wake();
    const gestures = ["click", "touchend", "keydown"];
    note();
    woken.addEventListener("statechange", note);
    for (const gesture of gestures) addEventListener(gesture, wakeElsewhere);
    return () => {
      woken.removeEventListener("statechange", note);
      for (const gesture of gestures) removeEventListener(gesture, wakeElsewhere);
    };
  }, [on]);

  const audible = on && awake;
  function toggle() {
    writeStored("sounds", audible ? undefined : "on");
    setOn(!audible);
    if (!audible)
      wake()
        .resume()
        .then(() => play(["turn"]));
  }

  return { on: audible, toggle };
}
