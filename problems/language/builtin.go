package language

// The IDs of the languages that the judge has special support for.
const (
	Python     = "python"
	JavaScript = "javascript"
)

const (
	// A Windows program's stack is fixed when it is linked, and MinGW's libraries are not in the sandbox.
	mingwFlags = " -static -Wl,--stack,268435456"

	javacOptions   = "-encoding UTF-8 -proc:none -XDstringConcat=inline"
	javacArguments = "-J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData " + javacOptions + " -d {workdir} {src}"
	// G1 starts from an archived heap and lets one array fill it. The thresholds keep start-up code from being compiled.
	javaArguments = "-XX:+UseG1GC -XX:ParallelGCThreads=1 -XX:ConcGCThreads=1 -XX:-UsePerfData -Xmx{memory_mb}m -Xss64m " +
		"-XX:Tier3InvocationThreshold=2000 -XX:Tier3MinInvocationThreshold=1000 -XX:Tier3CompileThreshold=10000 " +
		"-Duser.language=en -Duser.country=US " +
		"-Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8 -cp {workdir} {class}"
)

// Builtin returns a catalogue of the languages that Tryout ships.
func Builtin() *Catalog {
	return &Catalog{languages: []Language{
		{
			ID: Python, Name: "Python", Aliases: []string{"py", "python3", "py3"},
			Extensions: []string{".py", ".py3"}, Main: "main.py",
			Run:        "python3 {src}",
			RunWindows: "python {src}",
			Env: []string{
				"PYTHONHASHSEED=0", "PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1",
				"OPENBLAS_NUM_THREADS=1", "MPLBACKEND=agg", "MPLCONFIGDIR=/tmp",
			},
			OutOfMemory: "\nMemoryError",
			Guest:       "python", GuestFactor: 3,
		},
		{
			ID: JavaScript, Name: "JavaScript", Aliases: []string{"js", "node", "nodejs"},
			Extensions: []string{".js", ".mjs", ".cjs"}, Main: "main.js",
			Run: "node --max-old-space-size={memory_mb} {src}",
			// Resolving links means looking at every folder up to the drive's root, which the sandbox forbids.
			RunWindows:     "node --preserve-symlinks --preserve-symlinks-main --max-old-space-size={memory_mb} {src}",
			RuntimeThreads: 16, RuntimeMemoryMB: 64,
			OutOfMemory: "JavaScript heap out of memory",
			Guest:       "node", GuestFactor: 15,
		},
		{
			ID: "c", Name: "C", Aliases: []string{"gcc"},
			Extensions: []string{".c"}, Main: "main.c",
			Compile:        "gcc -O2 -Wall -o {exe} {src} -lm",
			CompileWindows: "gcc -O2 -Wall -o {exe} {src} -lm" + mingwFlags,
			Run:            "{exe}",
		},
		{
			ID: "cpp", Name: "C++", Aliases: []string{"c++", "cxx", "cc", "g++"},
			Extensions: []string{".cpp", ".cc", ".cxx", ".c++", ".C"}, Main: "main.cpp",
			Compile:        "g++ -O2 -Wall -std=c++17 -o {exe} {src}",
			CompileWindows: "g++ -O2 -Wall -std=c++17 -o {exe} {src}" + mingwFlags,
			Run:            "{exe}",
			OutOfMemory:    "std::bad_alloc",
		},
		{
			ID: "java", Name: "Java",
			Extensions: []string{".java"}, Main: "Main.java",
			Compile: "javac " + javacArguments,
			Run:     "java " + javaArguments,
			// Windows charges for a heap before it is used, and the first is sized by the machine's memory.
			CompileWindows: "javac -J-Xms32m " + javacArguments,
			RunWindows:     "java -Xms8m " + javaArguments,
			Artifacts:      []string{"*.class"},
			RuntimeThreads: 32, RuntimeMemoryMB: 128,
			OutOfMemory: `" java.lang.OutOfMemoryError`,
		},
	}}
}
