package native

import (
	"fmt"
	"net"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/windows"

	"github.com/tryout-judge/tryout/sandbox/internal/win32"
)

// probeArgument is how this program is told to be the probe. An attempt's name follows it.
const probeArgument = "tryout-sandbox-probe"

// What the probe attempts.
const (
	attemptEscape  = "escape"
	attemptMemory  = "memory"
	attemptProcess = "process"
	attemptNothing = "nothing"
)

// The walls, as the probe names those that held.
const (
	containerWall = "AppContainer"
	integrityWall = "low integrity"
	readingWall   = "reading files"
	writingWall   = "writing files"
	processWall   = "other processes"
	networkWall   = "network"
)

// Init must be the first call in main and in TestMain. In a process that a Runner started
// as its helper it does that work and never returns; in any other it returns at once.
func Init() {
	if len(os.Args) < 3 || os.Args[1] != probeArgument {
		return
	}
	switch attempt, targets := os.Args[2], os.Args[3:]; {
	case attempt == attemptEscape && len(targets) == 3:
		tryWalls(targets[0], targets[1], targets[2])
	case attempt == attemptMemory:
		_, _ = windows.VirtualAlloc(0, probeMemory, windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	case attempt == attemptProcess:
		startNothing()
	}
	os.Exit(0)
}

// tryWalls prints the name of each wall that held. The file and the listener were made for it.
func tryWalls(file, server, address string) {
	_, readErr := os.Open(file)
	_, writeErr := os.OpenFile(file, os.O_WRONLY, 0)
	pid, _ := strconv.Atoi(server)
	_, processErr := windows.OpenProcess(windows.PROCESS_VM_READ, false, uint32(pid))
	// Windows drops an AppContainer's packets to loopback without an answer.
	_, dialErr := net.DialTimeout("tcp", address, 200*time.Millisecond)
	for wall, held := range map[string]bool{
		containerWall: win32.IsContained(),
		integrityWall: win32.IsLowIntegrity(),
		readingWall:   os.IsPermission(readErr),
		writingWall:   os.IsPermission(writeErr),
		processWall:   os.IsPermission(processErr),
		networkWall:   dialErr != nil,
	} {
		if held {
			fmt.Println(wall)
		}
	}
}

func startNothing() {
	child, err := os.StartProcess(os.Args[0], []string{os.Args[0], probeArgument, attemptNothing}, &os.ProcAttr{
		Files: []*os.File{os.Stdin, os.Stdout, os.Stderr},
		Sys:   &windows.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS},
	})
	if err == nil {
		_, _ = child.Wait()
	}
}
