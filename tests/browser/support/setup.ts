import { execFileSync } from "node:child_process";

/** Builds the binary under test, and tells the tests where it is. */
export default function setup() {
  // `cargo build` would compile every dependency again, with other features.
  const build = ["test", "--no-run", "--message-format=json-render-diagnostics"];
  const log = execFileSync("cargo", build, { encoding: "utf8", maxBuffer: 1 << 26 });
  const artifacts = log.trim().split("\n").map(JSON.parse);
  const isBinary = ({ target, profile }) => target?.name === "clicker" && profile?.test === false;
  process.env.CLICKER = artifacts.find(isBinary).executable;
}
