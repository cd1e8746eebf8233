import { useEffect, useState } from "preact/hooks";
import { ApiError, callRoom, errorMessage, getHolder, isForbidden, type RoomAccess } from "../net/api";
import type { Status } from "../net/connection";
import { keepInTab } from "../net/keys";
import { roomPath } from "../net/routes";
import { Doorstep } from "../parts/Doorstep";
import { Resume } from "../parts/Resume";
import { Printable } from "../poll/PictureView";
import type { Holder } from "../protocol";
import type { Report } from "../protocol/report";
import { asStatus, isFinal } from "../session/status";
import { LeaveDialog } from "../student/LeaveDialog";
import { PersonalCode } from "../student/PersonalCode";
import { Button } from "../ui/Button";
import { Page } from "../ui/Page";
import { ToastOutlet } from "../ui/toast";
import { ClassReport, Downloads } from "./ClassReport";
import { OwnAnswers } from "./OwnAnswers";
import { Unreadable } from "./Unreadable";
import "./ReportPage.css";

/** Beyond this many questions, a phone may lack the memory to hold every picture. */
const MOST_PRINTED = 30;

interface Loaded {
  report: Report;
  holder: Holder;
}

async function fetchReport(room: RoomAccess): Promise<Loaded> {
  const holder = await getHolder(room);
  return { holder, report: await (await callRoom(room, holder.host ? "/report" : "/answers")).json() };
}

/** What the class got wrong, for a host. Anyone else gets their own answers. */
export function ReportPage({ room }: { room: RoomAccess }) {
  const { code } = room;
  const [loaded, setLoaded] = useState<Loaded>();
  const [failure, setFailure] = useState<unknown>();

  const load = () =>
    fetchReport(room).then((fresh) => {
      keepInTab(code, room.token);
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
  if (status && isFinal(status)) return <Doorstep code={code} status={status} />;
  const title = loaded && !loaded.holder.host ? "Your answers" : "Report";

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
            {loaded?.holder.host && <Downloads room={room} names={loaded.report.names} />}
          </div>
        </header>
        {failure !== undefined && (
          <p class="notice warn" role="alert">
            {isForbidden(failure)
              ? "This browser does not know who you are in that room. A student can enter their personal code, and a host can open their host link first."
              : `${errorMessage(failure)}${loaded ? " What you see may be out of date." : ""}`}
          </p>
        )}
        {isForbidden(failure) && <Resume code={code} />}
        {!loaded && failure === undefined && <p class="muted">Loading…</p>}
        {loaded && <Whose room={room} holder={loaded.holder} />}
        {loaded && <Unreadable report={loaded.report} />}
        <Printable.Provider value={(loaded?.report.questions.length ?? 0) <= MOST_PRINTED}>
          {loaded &&
            (loaded.holder.host ? (
              <ClassReport room={room} report={loaded.report} onChange={load} />
            ) : (
              <OwnAnswers report={loaded.report} />
            ))}
        </Printable.Provider>
      </div>
      <ToastOutlet />
    </Page>
  );
}

/** Whose answers these are, the code that leads back to them, and the way off a shared computer. */
function Whose({ room, holder }: { room: RoomAccess; holder: Holder }) {
  const { member, student_name: name, personal_code: code } = holder;
  const [leaving, setLeaving] = useState(false);
  if (!code) return null;
  return (
    <section class="notice info report-you" aria-label="You">
      {name && (
        <p>
          In the teacher's report you are{" "}
          <strong>
            <bdi>{name}</bdi>
          </strong>
          .
        </p>
      )}
      <details>
        <summary>Your personal code, to see this on another device</summary>
        <PersonalCode code={code} />
      </details>
      <Button look="small" onClick={() => setLeaving(true)}>
        Leave this computer
      </Button>
      {leaving && <LeaveDialog room={room} member={member.id} personal={code} onClose={() => setLeaving(false)} />}
    </section>
  );
}
