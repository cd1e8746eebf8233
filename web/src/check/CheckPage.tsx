import { useEffect, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Page } from "../ui/Page";
import { checkDevice, type Finding, HOLD_SECONDS, type StepName } from "./probes";
import "./CheckPage.css";

const steps: [StepName, string][] = [
  ["reach", "Reach the server"],
  ["calls", "Send requests"],
  ["open", "Open a live connection"],
  ["hold", "Keep it open"],
  ["remember", "Remember you"],
];

const looks = {
  good: { icon: "check", word: "Passed", verdict: "This device is ready to play." },
  warn: { icon: "alert", word: "Warning", verdict: "This device can play, with a catch." },
  bad: { icon: "close", word: "Failed", verdict: "This device cannot play from here." },
} as const;

/** Tells someone in plain words whether their device can take part, and what to try if it cannot. */
export function CheckPage() {
  const [findings, setFindings] = useState<Partial<Record<StepName, Finding>>>({});
  const [running, setRunning] = useState(true);

  async function check() {
    setFindings({});
    setRunning(true);
    await checkDevice((step, finding) => setFindings((before) => ({ ...before, [step]: finding })));
    setRunning(false);
  }
  useEffect(() => void check(), []);

  const found = (tone: Finding["tone"]) => Object.values(findings).some((finding) => finding.tone === tone);
  const worst = found("bad") ? "bad" : found("warn") ? "warn" : "good";
  const current = running ? steps.find(([step]) => !findings[step])?.[0] : undefined;

  return (
    <Page title="Check this device" narrow>
      <h1>Check this device</h1>
      <p class={`notice check-verdict ${running ? "info" : worst}`} role="status">
        <Icon name={running ? "clock" : looks[worst].icon} />
        {running ? `Checking. This takes about ${HOLD_SECONDS} seconds.` : looks[worst].verdict}
      </p>
      <ol class="card plain-list check-steps">
        {steps.map(([step, title]) => {
          const finding = findings[step];
          const waiting = step === current ? "Trying…" : running ? "Waiting." : "Not tried.";
          return (
            <li key={step}>
              <span class={`chip ${finding?.tone ?? ""}`} data-busy={step === current}>
                {step !== current && <Icon name={finding ? looks[finding.tone].icon : "minus"} />}
              </span>
              <div>
                <b>{title}</b>
                {finding && <span class="visually-hidden">: {looks[finding.tone].word}</span>}
                <p class="muted">{finding?.text ?? waiting}</p>
              </div>
            </li>
          );
        })}
      </ol>
      <div class="row">
        {!running && worst !== "bad" && (
          <a class="btn primary" href="./">
            Join a room
          </a>
        )}
        <Button icon="restart" unavailable={running} onClick={check}>
          Check again
        </Button>
      </div>
    </Page>
  );
}
