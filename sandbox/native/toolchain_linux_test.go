package native

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/conformance"
)

func TestToolchainInAHomeFolder(t *testing.T) {
	const lister = "#!/bin/sh\ncd \"$ROOT\" && find . -type f -size +0 | sort; ! touch \"$0\" 2>/dev/null\n"
	root := tree(t, map[string]string{
		"home/.ssh/key":                 "secret",
		"home/.local/lib/notes":         "secret",
		"home/.local/bin/loose":         lister,
		"home/.local/bin/linked":        "-> ../../current/bin/tool",
		"home/current":                  "-> conda",
		"home/conda/bin/tool":           lister,
		"home/conda/lib/library":        "code",
		"home/conda/.condarc":           "secret",
		"home/conda/data/tryout.db":     "secret",
		"home/conda/data/cache/headers": "code",
		"home/.cargo/registry":          "code",
		"home/.cargo/credentials.toml":  "secret",
	})
	home := root + "/home"
	t.Setenv("HOME", home)
	t.Setenv("PATH", home+"/.local/bin:/usr/bin:/bin")
	r := newRunner(t, Options{Hide: []string{home + "/current/data"}})
	for _, c := range []struct {
		program   string
		toolchain []string
		want      string
	}{
		{"linked", nil, "conda/bin/tool conda/lib/library"},
		{"loose", nil, ".local/bin/loose"},
		{"loose", []string{home + "/.cargo"}, ".cargo/registry .local/bin/loose"},
		{"linked", []string{home + "/conda/data/cache"}, "conda/bin/tool conda/data/cache/headers conda/lib/library"},
	} {
		spec := command(c.program)
		spec.Env, spec.Toolchain = []string{"ROOT=" + home}, c.toolchain
		// The second run has a new /tmp, beneath which the test's folder may lie.
		for range 2 {
			wantOutput(t, r, spec, "./"+strings.ReplaceAll(c.want, " ", "\n./")+"\n")
			spec.Limits.Disk *= 2
		}
	}
	for _, folder := range []string{"/", home, root, home + "/conda/data", "/proc/self", home + "/absent"} {
		spec := shell("true")
		spec.Toolchain = []string{folder}
		if _, err := r.Run(t.Context(), spec); err == nil || !strings.Contains(err.Error(), folder) {
			t.Errorf("the toolchain %s gave the error %v", folder, err)
		}
	}
}

func TestToolchainThatIsReplaced(t *testing.T) {
	r, root := newRunner(t, Options{}), tree(t, map[string]string{"kit/version": "old", "next/version": "new"})
	spec := command("cat", root+"/kit/version")
	spec.Toolchain = []string{root + "/kit"}
	wantOutput(t, r, spec, "old")
	if err := errors.Join(os.Rename(root+"/kit", root+"/last"), os.Rename(root+"/next", root+"/kit")); err != nil {
		t.Fatal(err)
	}
	wantOutput(t, r, spec, "new")
}

func TestToolchainWithoutTheProgram(t *testing.T) {
	r, script := newRunner(t, Options{}), command("./script")
	script.Files = []sandbox.File{{Name: "script", Content: sandbox.Text("#!/no/such/interpreter\n"), Executable: true}}
	for _, spec := range []sandbox.Spec{command("./absent"), command("/usr/bin/no-such-program"), script} {
		if _, err := r.Run(t.Context(), spec); !errors.Is(err, exec.ErrNotFound) {
			t.Errorf("%s gave the error %v", spec.Args[0], err)
		}
	}
}

func TestLanguages(t *testing.T) {
	t.Parallel()
	r := newRunner(t, Options{})
	t.Run("C++", func(t *testing.T) {
		program := compile(t, r, "g++", "main.cpp", `#include <iostream>
			char *volatile kept;
			int main(int argc, char **) {
				std::ios::sync_with_stdio(false);
				std::cout << "hello\n";
				kept = new char[argc > 1 ? 1L << 42 : 1];
			}`)
		wantOutput(t, r, program.Spec(), "hello\n")
		if got, output := run(t, r, program.Spec("huge")); got.Stop != sandbox.MemoryLimit || output != "hello\n" {
			t.Errorf("std::bad_alloc gave %+v\n%s", got, output)
		}
	})
	t.Run("Java", func(t *testing.T) {
		javac := command("javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "Main.java")
		javac.Limits.Memory, javac.Limits.Processes, javac.Collect = 1024*mebibyte, 256, []string{"*.class"}
		javac.Files = []sandbox.File{{Name: "Main.java", Content: sandbox.Text(`public class Main {
			public static void main(String[] args) throws Exception {
				var held = new byte[Integer.parseInt(args[0]) << 20];
				java.nio.file.Files.writeString(java.nio.file.Path.of("note"), java.net.InetAddress.getLocalHost().toString());
				System.out.println(java.security.MessageDigest.getInstance("SHA-256").getDigestLength());
			}}`)}}
		java := conformance.Program{Args: []string{"java", "-XX:+UseSerialGC", "-Xmx512m", "Main"}, Files: wantOutput(t, r, javac, "").Files}
		for held, want := range map[string]sandbox.Stop{"24": sandbox.Exited, "128": sandbox.MemoryLimit} {
			spec := java.Spec(held)
			spec.Limits.Memory, spec.Limits.Processes = 64*mebibyte, 256
			if got, output := run(t, r, spec); got.Stop != want || want == sandbox.Exited && output != "32\n" {
				t.Errorf("holding %s MiB of 64 gave %+v\n%s", held, got, output)
			}
		}
	})
	t.Run("Python", func(t *testing.T) {
		wantOutput(t, r, command("/usr/bin/python3", "-c", `
import getpass, multiprocessing, sqlite3, subprocess
sqlite3.connect("db").execute("create table t (x)")
with multiprocessing.Pool(2) as pool:
    print(pool.map(abs, [-1, -2]), subprocess.getoutput("echo hi"), getpass.getuser())`), "[1, 2] hi student\n")
	})
	t.Run("Node", func(t *testing.T) {
		spec := command("node", "-e", `require("fs/promises").readFile("/dev/stdin", "utf8").then(console.log)`)
		spec.Stdin, spec.Terminal = sandbox.Text("hello"), true
		wantOutput(t, r, spec, "hello\n")
	})
}

// The interpreters give a second opinion on what WebAssembly could not judge, so they keep the same contract.
func TestInterpretersConform(t *testing.T) {
	t.Parallel()
	r := newRunner(t, Options{})
	t.Run("Python", func(t *testing.T) { conformance.Run(t, r, conformance.Python("/usr/bin/python3", "-u")) })
	t.Run("Node", func(t *testing.T) { conformance.Run(t, r, conformance.JavaScript("node")) })
}
