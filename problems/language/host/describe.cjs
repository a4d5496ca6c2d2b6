// Describes this interpreter to Tryout, as a language.Interpreter.

// The first Node to have all of ES2024, as the guest does.
const GUEST_MAJOR = 22;
// The guest runs import syntax in a .js file, which older Nodes do only when asked.
const wanted = ["--experimental-detect-module", "--no-warnings"];

console.log(
  JSON.stringify({
    path: process.execPath,
    version: process.versions.node,
    older: Number.parseInt(process.versions.node, 10) < GUEST_MAJOR,
    flags: wanted.filter((flag) => process.allowedNodeEnvironmentFlags.has(flag)),
  }),
);
