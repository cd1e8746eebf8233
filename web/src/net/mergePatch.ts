import type { Diff } from "../protocol";

const isObject = (value: unknown): value is Diff =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Applies a JSON Merge Patch (RFC 7396). The target is left as it was, and shares all that did not change. */
export function mergePatch<T>(target: T, diff: Diff): T {
  const merged = new Map(isObject(target) ? Object.entries(target) : []);
  for (const [key, value] of Object.entries(diff)) {
    if (value === null) merged.delete(key);
    else merged.set(key, isObject(value) ? mergePatch(merged.get(key), value) : value);
  }
  return Object.fromEntries(merged) as T;
}

export const changesBoard = (diff: Diff) =>
  ["game", "status", "rows", "cells", "pieces", "stats"].some((key) => key in diff);
