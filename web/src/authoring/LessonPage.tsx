import { useEffect, useRef, useState } from "preact/hooks";
import { nameDraft, titleOf } from "../lesson/drafts";
import { downloadText } from "../net/share";
import { readTextFile } from "../net/textFile";
import type { Mistake } from "../protocol/lesson";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Page } from "../ui/Page";
import { Problem } from "../ui/Problem";
import { ToastOutlet } from "../ui/toast";
import { useAction } from "../ui/useAction";
import { counted } from "../words";
import { Format } from "./Format";
import { Library } from "./Library";
import { LinkDialog } from "./LinkDialog";
import { StartDialog } from "./StartDialog";
import { StepPreview } from "./StepPreview";
import { useDraft } from "./useDraft";
import { useLessonPreview } from "./useLessonPreview";
import "./LessonPage.css";

/** A lesson's text beside every step as the class will see it. Only a click opens a room. */
export function LessonPage() {
  const draft = useDraft();
  const { text } = draft;
  const { preview, of, problem } = useLessonPreview(text);
  const { steps = [], mistakes = [] } = preview ?? {};
  const [dialog, show] = useState<"open" | "link" | "start" | "format">();
  const close = () => show(undefined);
  const upload = useAction();
  const box = useRef<HTMLTextAreaElement>(null);
  const list = useRef<HTMLOListElement>(null);
  const [caretLine, setCaretLine] = useState(0);
  const current = steps.filter(({ line }) => line <= caretLine).length;
  const title = text.trim() ? titleOf({ text, title: preview?.title }) : "A new lesson";
  const empty = !text.trim() && "Write or open a lesson first.";

  useEffect(() => {
    if (draft.id && preview && of === text) nameDraft(draft.id, preview.title);
  }, [draft.id, preview]);

  // The box is emptied too, or it would show a text that is kept nowhere.
  const onDeleted = (id: string) => id === draft.id && draft.edit("");

  // Beside the text, the preview follows the caret. Below it, that would scroll the text away.
  useEffect(() => {
    if (box.current && list.current && list.current.offsetLeft > box.current.offsetLeft + 100) {
      list.current.children[current - 1]?.scrollIntoView({ block: "nearest" });
    }
  }, [current]);

  const followCaret = () =>
    setCaretLine(box.current?.value.slice(0, box.current.selectionStart).split("\n").length ?? 0);

  function goTo(line: number) {
    const area = box.current;
    if (!area) return;
    const lines = area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, before) => sum + before.length + 1, 0);
    // A browser scrolls to the caret when the box takes the focus, but not to a selection.
    area.blur();
    area.setSelectionRange(start, start);
    area.focus();
    area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    followCaret();
  }

  function openFile(file: File) {
    close();
    upload.run(async () => draft.open(await readTextFile(file)));
  }

  const download = () =>
    downloadText(`${(title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["lesson"]).join("-")}.md`, text);

  return (
    <Page title={title}>
      <div class="lesson-page">
        <div class="lesson-bar">
          <h1 dir="auto">{title}</h1>
          <Button icon="upload" onClick={() => show("open")}>
            Open
          </Button>
          <Button icon="download" unavailable={empty} onClick={download}>
            Download
          </Button>
          <Button icon="link" unavailable={empty} onClick={() => show("link")}>
            Copy link
          </Button>
          <Button
            look="primary"
            icon="play"
            unavailable={empty || (mistakes.length > 0 && `Mend the mistake on line ${mistakes[0]?.line} first.`)}
            onClick={() => show("start")}
          >
            Start the lesson
          </Button>
        </div>

        <div class="lesson-source">
          <Problem text={upload.problem || draft.problem} />
          <textarea
            ref={box}
            class="input mono"
            aria-label="Lesson text"
            aria-invalid={mistakes.length > 0}
            placeholder={"# The lesson's title\n\n## Its first step"}
            spellcheck={false}
            autocapitalize="off"
            autocomplete="off"
            translate={false}
            value={text}
            onInput={(event) => {
              upload.clear();
              draft.edit(event.currentTarget.value);
            }}
            onKeyUp={followCaret}
            onClick={followCaret}
            onDrop={(event) => {
              const file = event.dataTransfer?.files[0];
              if (!file) return;
              event.preventDefault();
              openFile(file);
            }}
          />
          <Problem text={problem} />
          <Mistakes mistakes={mistakes} onLine={goTo} />
          <div class="lesson-status muted small">
            <p role="status">
              {preview &&
                `${counted(steps.length, "step")}, ${mistakes.length ? counted(mistakes.length, "mistake") : "no mistakes"}. `}
              {draft.id && !draft.problem && !empty && "Saved in this browser."}
            </p>
            <Button look="ghost small" icon="help" onClick={() => show("format")}>
              How to write one
            </Button>
          </div>
        </div>

        {empty ? (
          <div class="lesson-steps">
            <Library onFile={openFile} onDeleted={onDeleted} />
            <section class="card stack">
              <h2>Or write your own</h2>
              <Format />
            </section>
          </div>
        ) : (
          <ol ref={list} class="lesson-steps plain-list" aria-label="Preview">
            {steps.map((step, index) => (
              <StepPreview key={index} step={step} number={index + 1} current={index + 1 === current} onLine={goTo} />
            ))}
          </ol>
        )}
      </div>

      {dialog === "open" && (
        <Dialog title="Open a lesson" onClose={close}>
          <Library onFile={openFile} onChosen={close} onDeleted={onDeleted} />
        </Dialog>
      )}
      {dialog === "format" && (
        <Dialog title="How to write a lesson" onClose={close}>
          <Format />
        </Dialog>
      )}
      {dialog === "link" && <LinkDialog text={text} onClose={close} />}
      {dialog === "start" && <StartDialog text={text} onClose={close} />}
      <ToastOutlet />
    </Page>
  );
}

function Mistakes({ mistakes, onLine }: { mistakes: Mistake[]; onLine: (line: number) => void }) {
  if (mistakes.length === 0) return null;
  return (
    <ul class="plain-list lesson-mistakes notice bad" aria-label="Mistakes">
      {mistakes.map(({ line, column, message }) => (
        <li key={`${line} ${message}`}>
          <Button look="small" onClick={() => onLine(line)}>
            Line {line}
            {column && `, column ${column}`}
          </Button>
          <span>{message}</span>
        </li>
      ))}
    </ul>
  );
}
