import { useEffect, useMemo, useState } from "preact/hooks";
import { ApiError, callRoom, errorMessage, type RoomAccess } from "../net/api";
import type { Status } from "../net/connection";
import { roomPath } from "../net/routes";
import { storedToken } from "../net/storage";
import { Doorstep } from "../parts/Doorstep";
import { Printable } from "../poll/PictureView";
import type { Report } from "../protocol/report";
import { parentCode } from "../session";
import { asStatus, isFinal } from "../session/status";
import { Button } from "../ui/Button";
import { Page } from "../ui/Page";
import { ToastOutlet } from "../ui/toast";
import { ClassReport, CsvButton } from "./ClassReport";
import { OwnAnswers } from "./OwnAnswers";
import "./ReportPage.css";

/** Beyond this many questions, a phone may lack the memory to hold every picture. */
const MOST_PRINTED = 30;

interface Loaded {
  report: Report;
  hosting: boolean;
}

const forbidden = (error: unknown) => error instanceof ApiError && error.code === "forbidden";

/** The server says who is a host, by giving or refusing the report. */
async function fetchReport(room: RoomAccess): Promise<Loaded> {
  try {
    return { report: await (await callRoom(room, "/report")).json(), hosting: true };
  } catch (error) {
    if (!forbidden(error)) throw error;
    return { report: await (await callRoom(room, "/answers")).json(), hosting: false };
  }
}

/** What the class got wrong, for a host. Anyone else gets their own answers. */
export function ReportPage({ code: typed }: { code: string }) {
  const code = parentCode(typed);
  const room = useMemo(() => ({ code, token: storedToken(code) }), [code]);
  const [loaded, setLoaded] = useState<Loaded>();
  const [failure, setFailure] = useState<unknown>();

  const load = () =>
    fetchReport(room).then((fresh) => {
      setLoaded(fresh);
      setFailure(undefined);
    }, setFailure);

  // The lesson goes on in another tab, so coming back to this one brings it up to date.
  useEffect(() => {
    const refresh = () => document.hidden || load();
    load();
    document.addEventListener("visibilitychange", refresh);
    return () => document.removeEventListener("visibilitychange", refresh);
  }, [room]);

  const status: Status | undefined = failure instanceof ApiError ? asStatus(failure.code) : undefined;
  if (status && isFinal(status) && !forbidden(failure)) return <Doorstep code={code} status={status} />;
  const title = loaded && !loaded.hosting ? "Your answers" : "Report";

  return (
    <Page title={title}>
      <div class="report">
        <header class="report-head">
          <div>
            <h1>{title}</h1>
            <p class="muted">
              {loaded?.report.title && <bdi>{loaded.report.title} · </bdi>}
              Room <span class="mono">{code}</span>
            </p>
          </div>
          <div class="row report-actions">
            <a class="btn" href={roomPath(code)}>
              Go to the room
            </a>
            <Button icon="restart" onClick={load}>
              Refresh
            </Button>
            {loaded?.hosting && <CsvButton room={room} />}
          </div>
        </header>
        {failure !== undefined && (
          <p class="notice warn" role="alert">
            {forbidden(failure)
              ? "This browser has not been in that room. Open this page on the device that you answered on. A host can open their host link first."
              : `${errorMessage(failure)}${loaded ? " What you see may be out of date." : ""}`}
          </p>
        )}
        {!loaded && failure === undefined && <p class="muted">Loading…</p>}
        {loaded?.report.incomplete && <p class="notice info">The room's oldest history is not covered here.</p>}
        <Printable.Provider value={(loaded?.report.questions.length ?? 0) <= MOST_PRINTED}>
          {loaded && (loaded.hosting ? <ClassReport report={loaded.report} /> : <OwnAnswers report={loaded.report} />)}
        </Printable.Provider>
      </div>
      <ToastOutlet />
    </Page>
  );
}
