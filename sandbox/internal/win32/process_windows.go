package win32

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"
)

const (
	capabilitiesAttribute = 0x20009 // PROC_THREAD_ATTRIBUTE_SECURITY_CAPABILITIES
	jobListAttribute      = 0x2000d // PROC_THREAD_ATTRIBUTE_JOB_LIST
)

// A Command is a program with all that it starts with.
type Command struct {
	Path, Dir string
	Args, Env []string
	// Streams must be inheritable. No other handle is inherited.
	Streams [3]windows.Handle
	// Terminal makes the C runtime take stdout for a terminal, which it does not buffer.
	Terminal bool

	Job          *Job
	Token        windows.Token
	Container    *windows.SID
	Capabilities []*windows.SID
}

// A Process is a Command that has started.
type Process windows.Handle

// startupInfo is STARTUPINFOEXW, with the two fields for the C runtime that x/sys leaves out.
type startupInfo struct {
	size        uint32
	_           [3]uintptr
	_           [7]uint32
	flags       uint32
	_           uint16
	runtimeSize uint16
	runtimeData *byte
	streams     [3]windows.Handle
	attributes  *windows.ProcThreadAttributeList
}

// Start creates the process inside its job and container, so that it is at no moment outside them.
func (c Command) Start() (Process, error) {
	attributes, err := windows.NewProcThreadAttributeList(3)
	if err != nil {
		return 0, err
	}
	defer attributes.Delete()
	path, pathErr := windows.UTF16PtrFromString(c.Path)
	dir, dirErr := windows.UTF16PtrFromString(c.Dir)
	line, lineErr := windows.UTF16PtrFromString(windows.ComposeCommandLine(c.Args))
	if err := errors.Join(pathErr, dirErr, lineErr, c.describe(attributes)); err != nil {
		return 0, err
	}
	info := startupInfo{flags: windows.STARTF_USESTDHANDLES, streams: c.Streams, attributes: attributes.List()}
	info.size = uint32(unsafe.Sizeof(info))
	if c.Terminal {
		table := terminalDescriptors(c.Streams)
		info.runtimeSize, info.runtimeData = uint16(len(table)), &table[0]
	}
	// Detached, it can neither read nor signal the server's console.
	const flags = windows.DETACHED_PROCESS | windows.CREATE_UNICODE_ENVIRONMENT | windows.EXTENDED_STARTUPINFO_PRESENT
	var started windows.ProcessInformation
	err = windows.CreateProcessAsUser(c.Token, path, line, nil, nil, true, flags, &environmentBlock(c.Env)[0], dir,
		(*windows.StartupInfo)(unsafe.Pointer(&info)), &started)
	if err != nil {
		return 0, err
	}
	_ = windows.CloseHandle(started.Thread)
	return Process(started.Process), nil
}

func (c Command) describe(attributes *windows.ProcThreadAttributeListContainer) error {
	err := errors.Join(
		attributes.Update(windows.PROC_THREAD_ATTRIBUTE_HANDLE_LIST, unsafe.Pointer(&c.Streams), unsafe.Sizeof(c.Streams)),
		attributes.Update(jobListAttribute, unsafe.Pointer(&c.Job.handle), unsafe.Sizeof(c.Job.handle)))
	if err != nil || c.Container == nil {
		return err
	}
	var enabled []windows.SIDAndAttributes
	for _, sid := range c.Capabilities {
		enabled = append(enabled, windows.SIDAndAttributes{Sid: sid, Attributes: windows.SE_GROUP_ENABLED})
	}
	container := struct {
		sid          *windows.SID
		capabilities *windows.SIDAndAttributes
		count, _     uint32
	}{sid: c.Container, capabilities: unsafe.SliceData(enabled), count: uint32(len(enabled))}
	return attributes.Update(capabilitiesAttribute, unsafe.Pointer(&container), unsafe.Sizeof(container))
}

// terminalDescriptors is the table in which one C runtime hands its descriptors to the next: their count, their
// flags and their handles. A real pseudoconsole would wrap lines and mix escape sequences into the output.
func terminalDescriptors(streams [3]windows.Handle) []byte {
	const open, device, text = 0x01, 0x40, 0x80
	// The runtime works out for itself what a stream is whose entry is not open.
	table := append(binary.LittleEndian.AppendUint32(nil, 3), 0, open|device|text, open|device|text)
	for _, handle := range []windows.Handle{windows.InvalidHandle, streams[1], streams[2]} {
		table = binary.LittleEndian.AppendUint64(table, uint64(handle))
	}
	return table
}

// environmentBlock is sorted by name, as Windows requires.
func environmentBlock(env []string) []uint16 {
	name := func(variable string) string {
		name, _, _ := strings.Cut(variable, "=")
		return strings.ToUpper(name)
	}
	sorted := slices.SortedFunc(slices.Values(env), func(a, b string) int { return strings.Compare(name(a), name(b)) })
	return utf16.Encode([]rune(strings.Join(sorted, "\x00") + "\x00\x00"))
}

// Wait reports whether the process ended within the timeout.
func (p Process) Wait(timeout time.Duration) bool {
	event, _ := windows.WaitForSingleObject(windows.Handle(p), uint32(timeout.Milliseconds()))
	return event == windows.WAIT_OBJECT_0
}

// ExitCode is that of a process that has ended: its own choice, or the status of the exception that ended it.
func (p Process) ExitCode() (code uint32, err error) {
	err = windows.GetExitCodeProcess(windows.Handle(p), &code)
	return code, err
}

// Close lets go of the process, and does not end it.
func (p Process) Close() { _ = windows.CloseHandle(windows.Handle(p)) }
