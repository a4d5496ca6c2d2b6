// The conformance scenarios in JavaScript. The first argument chooses one.
const fs = require("fs");

const MIB = 1 << 20;

function onLine(then) {
  const lines = require("readline").createInterface({ input: process.stdin, terminal: false });
  lines.once("line", (line) => {
    lines.close();
    then(line);
  });
}

const scenarios = {
  exit() {
    console.log("out");
    console.error("err");
    process.exitCode = 3;
  },
  loop() {
    console.log("started");
    for (;;);
  },
  copy() {
    console.log("started");
    const source = new Uint8Array(8 * MIB);
    const target = new Uint8Array(8 * MIB);
    for (;;) target.set(source);
  },
  sleep() {
    console.log("started");
    setInterval(() => {}, 1e6);
  },
  recurse() {
    return scenarios.recurse() + 1;
  },
  hold(mebibytes) {
    if (new Uint8Array(mebibytes * MIB).fill(1).length) console.log("held");
  },
  grow() {
    console.log(Array.from({ length: 1024 }, () => new Uint8Array(MIB).fill(1)).length);
  },
  huge() {
    scenarios.hold(1536);
  },
  flood() {
    for (;;) {
      fs.writeSync(1, `${"1".repeat(999)}\n`);
      fs.writeSync(2, `${"2".repeat(999)}\n`);
    }
  },
  fill(files, mebibytes) {
    for (let i = 0; i < files; i++) {
      for (let j = 0; j < mebibytes; j++) fs.appendFileSync(`file${i}`, new Uint8Array(MIB));
    }
    console.log("filled");
  },
  fork(count) {
    for (let i = 0; i < count; i++) require("child_process").spawn("sleep", ["30"]);
  },
  read(name) {
    try {
      process.stdout.write(fs.readFileSync(name));
    } catch {
      console.log("unreadable");
    }
  },
  write(name) {
    try {
      fs.writeFileSync(name, "changed\n");
      console.log("written");
    } catch {
      console.log("unwritable");
    }
  },
  connect(port) {
    console.log("trying");
    require("net").connect(Number(port), "127.0.0.1", () => {
      console.log("connected");
      process.exit();
    });
  },
  env() {
    for (const [name, value] of Object.entries(process.env)) console.log(`${name}=${value}`);
  },
  cat() {
    process.stdout.write(fs.readFileSync(0));
  },
  stat() {
    const info = fs.fstatSync(0);
    console.log(`${info.isFile() ? "regular" : "other"} ${info.size}`);
  },
  greet() {
    process.stdout.write("Name: ");
    onLine((name) => console.log(`Hello, ${name}`));
  },
  wake() {
    onLine(scenarios.loop);
  },
  leave() {
    fs.mkdirSync("sub");
    fs.mkdirSync("folder.out");
    for (const [name, text] of Object.entries({ "a.out": "a", "sub/b.out": "b", "sub/c.txt": "c", "d.txt": "d" })) {
      fs.writeFileSync(name, text);
    }
    try {
      for (const [name, target] of Object.entries({ "near.out": "d.txt", linked: "sub", "far.out": "/etc/passwd" })) {
        fs.symlinkSync(target, name);
      }
    } catch {
      // An engine without links has none to refuse.
    }
    console.log("left");
  },
};

scenarios[process.argv[2]](...process.argv.slice(3));
