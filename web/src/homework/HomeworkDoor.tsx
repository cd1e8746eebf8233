import { roomPath } from "../net/routes";
import { Resume } from "../parts/Resume";
import { RoomHeader } from "../parts/RoomHeader";
import type { Lesson } from "../protocol/lesson";
import { useSession } from "../session";
import { DetailsForm, WhoSees } from "../student/DetailsForm";
import { StudentBar } from "../student/StudentBar";
import { Button } from "../ui/Button";
import { onDemand } from "../ui/onDemand";
import { counted } from "../words";

const HomeworkDesk = onDemand(async () => (await import("./HomeworkDesk")).HomeworkDesk);

interface Props {
  lesson: Lesson;
  /** This student had begun, and the homework no longer has their place. */
  lost: boolean;
  onBegun: () => void;
  onTry: (code: string) => void;
}

/** What the link to a homework leads to, until one has begun it. For a host it is where the homework is run. */
export function HomeworkDoor({ lesson, lost, onBegun, onTry }: Props) {
  const { code, state, you, hosting } = useSession();
  return (
    <div class="room">
      <RoomHeader />
      {you.personal_code && !state.breakout && <StudentBar />}
      <main class="card door">
        <p class="eyebrow">Homework, {counted(lesson.steps, "step")}</p>
        <h2 dir="auto">{lesson.title}</h2>
        {hosting ? (
          <HomeworkDesk onTry={onTry} />
        ) : state.breakout ? (
          <Begin lost={lost} onBegun={onBegun} />
        ) : (
          <>
            <p class="notice info" role="alert">
              This homework has been closed.
            </p>
            {you.personal_code ? (
              <a class="btn" href={roomPath(code, "report")}>
                See how you did
              </a>
            ) : (
              <Resume code={code} />
            )}
          </>
        )}
      </main>
    </div>
  );
}

function Begin({ lost, onBegun }: Pick<Props, "lost" | "onBegun">) {
  const { code, state, you, request, send } = useSession();
  const action = lost ? "Begin again" : "Begin";
  return (
    <>
      {lost ? (
        <p class="notice warn" role="alert">
          The homework has lost your place. Begin again, and you carry on with any answers that it still has.
        </p>
      ) : (
        <ul>
          <li>Go at your own pace. You can stop, and carry on later on any device.</li>
          <li>Your first answer to each question counts.</li>
          {!state.report_names && <li>Your teacher sees the class's totals, and not who answered what.</li>}
        </ul>
      )}
      {state.report_names ? (
        <>
          <WhoSees />
          <DetailsForm
            name={you.student_name}
            number={you.student_number}
            action={action}
            // Enrolling begins the homework only for someone who is new to it.
            onDone={() => (you.personal_code ? request({ type: "breakout_join" }).then(onBegun) : onBegun())}
          />
        </>
      ) : (
        <Button
          look="primary large"
          icon="play"
          onClick={async () => (await send({ type: "breakout_join" })) && onBegun()}
        >
          {action}
        </Button>
      )}
      <Resume code={code} />
    </>
  );
}
