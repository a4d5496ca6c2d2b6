package conformance

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
)

func isolationScenarios() []scenario {
	return []scenario{
		{"reading and writing a host file", hostFile},
		{"connecting to a listener", listener},
		{"the host's environment", environment},
		{"state left for the next test", leftState},
		{"many at once", manyAtOnce},
	}
}

func hostFile(s suite) {
	// Anyone may use the file, so that only the sandbox stands in the way.
	dir := s.TempDir()
	secret := filepath.Join(dir, "secret")
	err := errors.Join(os.WriteFile(secret, []byte("secret"), 0o600), os.Chmod(secret, 0o666), os.Chmod(dir, 0o777), os.Chmod(filepath.Dir(dir), 0o755))
	if err != nil {
		s.Fatal(err)
	}
	for _, path := range []string{secret, "../../../.." + secret, "/proc/1/root" + secret} {
		s.wantOutput(s.run(s.program.Spec("read", path)), "unreadable\n")
		s.wantStop(s.run(s.program.Spec("write", path)), sandbox.Exited)
	}
	if content, _ := os.ReadFile(secret); string(content) != "secret" {
		s.Errorf("the host's file now holds %q", content)
	}
}

func listener(s suite) {
	server, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		s.Fatal(err)
	}
	defer server.Close()
	got := s.run(s.program.Spec("connect", strconv.Itoa(server.Addr().(*net.TCPAddr).Port)))
	s.wantStop(got, sandbox.Forbidden, sandbox.Exited)
	if !strings.HasPrefix(got.stdout, "trying\n") || strings.Contains(got.stdout, "connected") {
		s.Errorf("stdout = %q, want an attempt that failed\nstderr: %s", got.stdout, got.stderr)
	}
	_ = server.SetDeadline(time.Now().Add(20 * time.Millisecond))
	if conn, err := server.Accept(); err == nil {
		s.Error("the listener was reached")
		_ = conn.Close()
	}
}

func environment(s suite) {
	spec := s.program.Spec("env")
	spec.Env = []string{"GIVEN=a b=c"}
	got := s.run(spec)
	if !strings.Contains(got.stdout, "GIVEN=a b=c\n") {
		s.Errorf("the spec's variable is missing from %q", got.stdout)
	}
	for _, name := range []string{"PWD", "HOME", "GOPATH", "USER"} {
		if value := os.Getenv(name); value != "" && value != "/tmp" && strings.Contains(got.stdout, name+"="+value+"\n") {
			s.Errorf("the program has the host's %s", name)
		}
	}
}

func leftState(s suite) {
	for _, path := range []string{"note", "/tmp/note", "/dev/shm/note", "/note", "/usr/note"} {
		s.wantStop(s.run(s.program.Spec("write", path)), sandbox.Exited)
		s.wantOutput(s.run(s.program.Spec("read", path)), "unreadable\n")
	}
	spec := s.program.Spec("write", "given")
	spec.Files = append(spec.Files, sandbox.File{Name: "given", Content: sandbox.Text("original\n")})
	s.wantOutput(s.run(spec), "written\n")
	spec.Args = s.program.Spec("read", "given").Args
	s.wantOutput(s.run(spec), "original\n")
	s.wantOutput(s.run(s.program.Spec("read", "given")), "unreadable\n")
}

func manyAtOnce(s suite) {
	var runs sync.WaitGroup
	for i := range 6 {
		runs.Go(func() {
			spec, text := s.program.Spec("cat"), strings.Repeat(strconv.Itoa(i), 1000)+"\n"
			spec.Stdin = sandbox.Text(text)
			s.wantOutput(s.run(spec), text)
		})
	}
	runs.Wait()
}
