import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Builds gridroom once for the whole run, with web/dist as it stands, unless GRIDROOM_TEST_BINARY names one. */
export default function buildServer() {
  if (process.env.GRIDROOM_TEST_BINARY) return;
  const folder = mkdtempSync(join(tmpdir(), "gridroom-build-"));
  const binary = join(folder, "gridroom");
  const repository = fileURLToPath(new URL("../../..", import.meta.url));
  execFileSync("go", ["build", "-o", binary, "./cmd/gridroom"], { cwd: repository, stdio: "inherit" });
  process.env.GRIDROOM_TEST_BINARY = binary;
  return () => rmSync(folder, { recursive: true });
}
