// Debian's Firefox and WebKit, which Playwright cannot drive, behind the little that the main story needs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { requireProgram } from "./programs";
import { freePort } from "./server";

export interface Tab {
  open(url: string): Promise<unknown>;
  /** The value of a JavaScript expression in the page. */
  read<T>(expression: string): Promise<T>;
  clickAt(x: number, y: number): Promise<unknown>;
  type(letter: string): Promise<unknown>;
  close(): Promise<unknown>;
}

export async function firefox(): Promise<Tab> {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: requireProgram("firefox"),
    defaultViewport: { width: 1280, height: 800 },
    timeout: 90_000,
  });
  const page = await browser.newPage();
  return {
    open: (url) => page.goto(url),
    read: <T>(expression: string) => page.evaluate(expression) as Promise<T>,
    clickAt: (x, y) => page.mouse.click(x, y),
    type: (letter) => page.keyboard.type(letter),
    close: () => browser.close(),
  };
}

export async function webkit(): Promise<Tab> {
  const [xvfb, program] = [requireProgram("xvfb"), requireProgram("webkit")];
  const screen = spawn(xvfb, ["-displayfd", "1", "-screen", "0", "1280x900x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(screen.stdout, "data");
  const port = await freePort();
  const env = { ...process.env, DISPLAY: `:${`${display}`.trim()}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = spawn(program, [`--port=${port}`], { env, stdio: "ignore" });
  // The browser goes with its screen.
  const stop = () => [driver, screen].map((child) => child.kill());

  async function call(method: string, path: string, body?: object) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  }

  try {
    await expect(() => call("GET", "/status")).toPass({ timeout: 30_000 });
    const session = `/session/${(await call("POST", "/session", { capabilities: {} })).sessionId}`;
    const act = (type: string, ...actions: object[]) =>
      call("POST", `${session}/actions`, { actions: [{ type, id: type, actions }] });
    return {
      open: (url) => call("POST", `${session}/url`, { url }),
      read: (expression) => call("POST", `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
      clickAt: (x, y) =>
        act(
          "pointer",
          { type: "pointerMove", x, y },
          { type: "pointerDown", button: 0 },
          { type: "pointerUp", button: 0 },
        ),
      type: (value) => act("key", { type: "keyDown", value }, { type: "keyUp", value }),
      close: () => call("DELETE", session).finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
