import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { createSocket, type Socket } from "node:dgram";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect, type Server } from "./support";
import { requireProgram } from "./support/programs";

const HOST = "games.school.test";

const shipped = (name: string) => fileURLToPath(new URL(`../../docs/deploy/${name}`, import.meta.url));

/** A line of the shipped file, and what an admin writes in its place. */
export type Edit = [from: string | RegExp, to: string];

/** Adds directives to the shipped nginx.conf's one location. */
export const adding = (directives: string): Edit => ["proxy_http_version 1.1;", `$& ${directives}`];

export const NO_UPGRADES: Edit = [/proxy_set_header (Upgrade|Connection) .*/g, ""];

/** A real proxy that runs a file from docs/deploy, with TLS on a port of its own. */
class Front {
  port = 0;
  origin = "";
  log = "";
  private claim?: Socket;
  private child?: ChildProcess;
  private readonly folder = mkdtempSync(join(tmpdir(), "gridroom-proxy-"));

  /** The port is below those that systems hand out, and holding its UDP twin keeps other tests off it. */
  async reservePort() {
    for (;;) {
      this.port = 20_000 + Math.floor(Math.random() * 12_000);
      this.origin = `https://${HOST}:${this.port}`;
      this.claim = createSocket("udp4");
      try {
        await once(this.claim.bind(this.port, "127.0.0.1"), "listening");
        const probe = createServer().listen(this.port, "127.0.0.1");
        await once(probe, "listening");
        return await once(probe.close(), "close");
      } catch {
        this.claim.close();
      }
    }
  }

  /** The address with the login that `auth_basic_user_file logins` takes. */
  get originWithLogin() {
    return this.origin.replace("//", "//cs1:open-sesame@");
  }

  /** What nginx has written under `access_log access.log`. */
  get accessLog() {
    return readFileSync(join(this.folder, "access.log"), "utf8");
  }

  /** Where nginx takes what would come to port 80. */
  get plainSocket() {
    return join(this.folder, "80.sock");
  }

  async nginx(server: Server, path = "", edits: Edit[] = []) {
    const program = requireProgram("nginx");
    const key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes";
    const certificate = `req -x509 ${key} -subj /CN=${HOST} -keyout privkey.pem -out fullchain.pem`;
    execFileSync("openssl", certificate.split(" "), { cwd: this.folder, stdio: "pipe" });

    let site = readFileSync(shipped("nginx.conf"), "utf8");
    for (const [from, to] of [
      ["127.0.0.1:8080", `127.0.0.1:${server.port}`],
      [/^ *listen 443/m, `listen 127.0.0.1:${this.port}`],
      ["listen 80", `listen unix:${this.plainSocket}`],
      [/games\.school\.example/g, HOST],
      [/\/etc\/ssl\/gridroom/g, this.folder],
      ["location / {", `location ${path}/ {`],
      ...edits,
    ] as Edit[]) {
      expect(site).toMatch(from);
      site = site.replace(from, to);
    }
    writeFileSync(join(this.folder, "logins"), "cs1:{PLAIN}open-sesame\n");
    const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${use};`);
    // Root's nginx looks up a user to become, and builds differ in which.
    const user = process.getuid?.() === 0 ? "user root;" : "";
    const whole = `${user} daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
      http { access_log off; ${scratch.join(" ")}\n${site} }`;
    writeFileSync(join(this.folder, "nginx.conf"), whole);
    await this.launch(program, ["-p", this.folder, "-c", "nginx.conf", "-e", "stderr"], {}, "event method");
  }

  async caddy(server: Server, path = "") {
    // Caddy signs its own certificate, and leaves the machine's other ports and trust store alone.
    const options = ["admin off", "local_certs", "skip_install_trust", "auto_https disable_redirects"];
    options.push("default_bind 127.0.0.1", "servers {\nprotocols h1 h2\n}");
    const file = readFileSync(shipped("Caddyfile"), "utf8").replace(/^{$/m, `{\n${options.join("\n")}`);
    writeFileSync(join(this.folder, "Caddyfile"), file);
    const env = {
      GRIDROOM_SITE: `${HOST}:${this.port}`,
      GRIDROOM_NODES: `127.0.0.1:${server.port}`,
      GRIDROOM_PATH: path,
      XDG_CONFIG_HOME: this.folder,
      XDG_DATA_HOME: this.folder,
    };
    await this.launch(requireProgram("caddy"), ["run"], env, "certificate obtained successfully");
  }

  async close() {
    if (this.child?.kill("SIGKILL")) await once(this.child, "exit");
    this.claim?.close();
    rmSync(this.folder, { recursive: true });
  }

  private async launch(program: string, args: string[], env: object, ready: string) {
    const child = spawn(program, args, { cwd: this.folder, env: { ...process.env, ...env } });
    this.child = child;
    child.stderr.on("data", (text) => {
      this.log += text;
    });
    await expect.poll(() => this.log, { timeout: 60_000 }).toContain(ready);
  }
}

export const test = base.extend<{ newProxy: () => Promise<Front> }>({
  ignoreHTTPSErrors: true,

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  newProxy: async ({}, use, info) => {
    const proxies: Front[] = [];
    await use(async () => {
      const proxy = new Front();
      proxies.push(proxy);
      await proxy.reservePort();
      return proxy;
    });
    for (const proxy of proxies) {
      if (info.status !== info.expectedStatus) await info.attach("proxy log", { body: proxy.log });
      await proxy.close();
    }
  },
});
