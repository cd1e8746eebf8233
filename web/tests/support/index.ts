import { type BrowserContext, type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";
import { requireProgram } from "./programs";
import { Server, type ServerOptions } from "./server";

export { expectAccessible } from "./axe";
export { gridroom, type Server } from "./server";
export { expect };

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

interface Fixtures {
  /** Starts a server that lasts as long as the test. */
  startServer: (options?: ServerOptions) => Promise<Server>;
  /** A server with no flags. */
  server: Server;
  /** Opens the address on another person's device, which shares no storage with any other. */
  device: (url: string, options?: BrowserContextOptions) => Promise<Page>;
  /** Makes the test fail on the context's script errors, console errors and CSP violations. */
  watch: (context: BrowserContext) => void;
}

// Chromium itself logs every 4xx answer and lost socket, which tests cause on purpose.
const NETWORK_NOTICE = /^(Failed to load resource|WebSocket connection to)/;

export const test = base.extend<Fixtures, { requireChromium: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  requireChromium: [({}, use) => use(requireProgram("chromium")), { scope: "worker", auto: true }],

  // biome-ignore lint/correctness/noEmptyPattern: as above
  watch: async ({}, use) => {
    const problems: string[] = [];
    await use((context) => {
      context.on("weberror", (error) => problems.push(error.error().stack ?? error.error().message));
      context.on("console", (message) => {
        if (message.type() === "error" && !NETWORK_NOTICE.test(message.text())) problems.push(message.text());
      });
    });
    expect(problems, "errors in the browser's console").toEqual([]);
  },

  context: async ({ context, watch }, use) => {
    watch(context);
    await use(context);
  },

  device: async ({ browser, watch }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (url, options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      watch(context);
      const page = await context.newPage();
      await page.goto(url);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
  },

  // biome-ignore lint/correctness/noEmptyPattern: as above
  startServer: async ({}, use, info) => {
    const servers: Server[] = [];
    await use(async (options = {}) => {
      const server = new Server();
      servers.push(server);
      await server.open(options);
      return server;
    });
    for (const server of servers) {
      if (info.status !== info.expectedStatus) await info.attach("server log", { body: server.log });
      await server.close();
    }
  },

  server: async ({ startServer }, use) => use(await startServer()),
});
