import type { ComponentChildren } from "preact";
import { hideLinkToken, setTabKey, standingOf } from "../net/keys";
import type { Arrival, Keyholder } from "../session/arrival";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Page } from "../ui/Page";

interface Props {
  code: string;
  question: Extract<Arrival, { ask: string }>;
  /** Given the key to go on with, or none for someone new. */
  onAnswer: (token?: string) => void;
}

const nameOf = ({ student_name, member }: Keyholder) => <bdi>{student_name || member.name}</bdi>;

/** The question that comes before a room, when its page cannot tell who is at the computer. */
export function WhoAreYou({ code, question, onAnswer }: Props) {
  const { held } = question;

  function stay() {
    hideLinkToken();
    onAnswer(held.token);
  }

  if (question.ask === "still you") {
    const disown = () => {
      setTabKey(code, { disowned: held.token });
      onAnswer(undefined);
    };
    return (
      <Question title="Is this you?">
        <p class="doorstep-name">{nameOf(held)}</p>
        <p class="muted">
          This browser was last used under that name for {question.title ? <bdi>{question.title}</bdi> : `room ${code}`}
          .
        </p>
        <Button look="primary large" onClick={stay}>
          Yes, carry on
        </Button>
        <Button look="large" onClick={disown}>
          No, I am someone else
        </Button>
        <p class="muted small">Their work is kept either way.</p>
      </Question>
    );
  }

  const { linked } = question;
  const replaces = standingOf(linked) > standingOf(held);
  const follow = () => {
    setTabKey(code, { token: linked.token });
    onAnswer(linked.token);
  };
  return (
    <Question title="Who are you here?">
      <p class="muted">This browser is already in room {code} as someone else.</p>
      <Button look={replaces ? "primary large" : "large"} onClick={follow}>
        <span>Continue as {describe(linked)}</span>
      </Button>
      <p class="muted small">
        {replaces ? <Replacing held={held} /> : <>In this tab only. The browser stays {describe(held)}.</>}
      </p>
      <Button look={replaces ? "large" : "primary large"} onClick={stay}>
        <span>Stay as {describe(held)}</span>
      </Button>
    </Question>
  );
}

const describe = (holder: Keyholder) => (holder.host ? <>the host, {nameOf(holder)}</> : nameOf(holder));

function Replacing({ held }: { held: Keyholder }) {
  return (
    <>
      The browser then forgets {nameOf(held)}
      {held.personal_code && (
        <>
          , whose work is kept. They can return to it with the personal code{" "}
          <code translate={false}>{held.personal_code}</code>
        </>
      )}
      .
    </>
  );
}

function Question({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <Page title={title} narrow>
      <div class="doorstep card waiting asking">
        <span class="doorstep-icon">
          <Icon name="users" />
        </span>
        <h1>{title}</h1>
        {children}
      </div>
    </Page>
  );
}
