// Checks the syntax of the files named as arguments, and runs none of them.
// `node --check` will not do: it passes any .js file that starts like a module.

const fs = require("node:fs");
const vm = require("node:vm");

/** @type {(attempt: () => unknown) => Error | undefined} */
const errorOf = (attempt) => {
  try {
    attempt();
  } catch (error) {
    return error;
  }
};

for (const filename of process.argv.slice(1)) {
  const source = fs.readFileSync(filename, "utf8");
  const asScript = errorOf(() => vm.compileFunction(source.replace(/^#!/, "//"), [], { filename }));
  const asModule = errorOf(() => new vm.SourceTextModule(source));
  if (asScript && asModule) {
    console.error(
      asScript.message === asModule.message ? asScript.stack.split("\n    at ")[0] : `${filename}: ${asModule}`,
    );
    process.exit(1);
  }
}
