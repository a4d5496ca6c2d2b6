package confine

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestMain(m *testing.M) {
	switch os.Args[0] {
	case "confined":
		version, _ := strconv.Atoi(os.Args[1])
		tryEverything(version, os.Args[2], os.Args[3])
	case "reader":
		file := os.Args[1]
		fmt.Println(self(Options{}, 0), os.WriteFile(file, nil, 0) == nil, os.Remove(file) == nil, os.Mkdir(file+".d", 0o700) == nil)
	case "parent":
		child := again("orphan")
		child.Stdout = os.Stdout
		_ = child.Run()
	case "orphan":
		fmt.Println(Self(Options{}))
		time.Sleep(time.Minute)
		fmt.Println("survived")
	default:
		os.Exit(m.Run())
	}
}

func again(args ...string) *exec.Cmd {
	return &exec.Cmd{Path: "/proc/self/exe", Args: args, Stderr: os.Stderr}
}

// tryEverything prints what is wrong, working on a thread that is older than the confinement.
func tryEverything(version int, dir, address string) {
	started, confined, done := make(chan bool), make(chan bool), make(chan bool)
	go func() {
		runtime.LockOSThread()
		close(started)
		<-confined
		read := func(name string) error { _, err := os.ReadFile(filepath.Join(dir, name)); return err }
		write := func(name string) error { return os.WriteFile(filepath.Join(dir, name), nil, 0o600) }
		_, dial := net.Dial("tcp", address)
		_, jit := unix.Mmap(-1, 0, 4096, unix.PROT_READ|unix.PROT_EXEC, unix.MAP_PRIVATE|unix.MAP_ANON)
		_, pagemap := os.Open("/proc/self/pagemap")
		if err := errors.Join(pagemap, read("read/file"), write("write/new"), os.Rename(dir+"/write/new", dir+"/write/old"), jit); err != nil {
			fmt.Println(err)
		}
		for name, err := range map[string]error{
			"read":    read("secret/file"),
			"write":   write("read/file"),
			"chmod":   os.Chmod(dir+"/secret/file", 0o644),
			"connect": dial,
			"exec":    exec.Command("/bin/true").Run(),
			"signal":  unix.Kill(os.Getppid(), 0),
		} {
			if !errors.Is(err, fs.ErrPermission) {
				fmt.Println(name, "gave", err)
			}
		}
		close(done)
	}()
	<-started
	fmt.Println(self(Options{Read: []string{dir + "/read", "/proc/self/pagemap"}, Write: []string{dir + "/write"}}, version))
	close(confined)
	<-done
}

func TestSelfBindsEveryThread(t *testing.T) {
	if err := CheckFiles(); err != nil {
		t.Skip(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	for name, version := range map[string]int{"this kernel": landlockVersion(), "first Landlock": 1} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for _, sub := range []string{"read", "write", "secret"} {
				if err := errors.Join(os.Mkdir(dir+"/"+sub, 0o700), os.WriteFile(dir+"/"+sub+"/file", nil, 0o600)); err != nil {
					t.Fatal(err)
				}
			}
			out, err := again("confined", strconv.Itoa(version), dir, listener.Addr().String()).Output()
			if err != nil || string(out) != "<nil>\n" {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}

func TestSelfWritesNothingWithoutLandlock(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if out, err := again("reader", file).Output(); err != nil || string(out) != "<nil> false false false\n" {
		t.Errorf("%v: %s", err, out)
	}
}

func TestSelfDiesWithItsParent(t *testing.T) {
	parent := again("parent")
	pipe, err := parent.StdoutPipe()
	if err = errors.Join(err, parent.Start()); err != nil {
		t.Fatal(err)
	}
	out := bufio.NewReader(pipe)
	first, _ := out.ReadString('\n')
	_ = parent.Process.Kill()
	rest, _ := io.ReadAll(out)
	_ = parent.Wait()
	if strings.TrimSpace(first) != "<nil>" || len(rest) > 0 {
		t.Errorf("the child printed %q, and %q after its parent's death", first, rest)
	}
}
