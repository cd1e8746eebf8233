import type { ComponentType } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { serverAnswers } from "../net/api";
import { Button } from "./Button";
import "./onDemand.css";

const RETRY_MS = 3000;

/**
 * A component whose code is fetched when it is first shown. Call this once, at the top of a module:
 *
 *     const Report = onDemand(async () => (await import("./Report")).Report);
 */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;

  return function OnDemand(props: Props) {
    const [status, setStatus] = useState<"loading" | "failed" | "loaded">("loading");
    const retry = useRef<number | undefined>(undefined);

    async function attempt(again: boolean) {
      clearTimeout(retry.current);
      try {
        Loaded = await load();
        setStatus("loaded");
      } catch {
        // Some browsers never fetch a failed module again, and an upgraded server has other files. A reload cures
        // both. It waits for the server, or it would lose the page, and never follows a first try, or it could loop.
        const answers = await serverAnswers();
        if (again && answers) return location.reload();
        if (!answers) retry.current = window.setTimeout(() => attempt(true), RETRY_MS);
        setStatus("failed");
      }
    }

    useEffect(() => {
      if (!Loaded) attempt(false);
      return () => clearTimeout(retry.current);
    }, []);

    if (Loaded) return <Loaded {...props} />;
    if (status === "failed") {
      return (
        <div class="on-demand notice bad row" role="alert">
          This part of the page could not be loaded. Check your connection.
          <Button look="small" onClick={() => attempt(true)}>
            Try again
          </Button>
        </div>
      );
    }
    return (
      <p class="on-demand muted" aria-busy="true">
        Loading…
      </p>
    );
  };
}
