package win32

import (
	"errors"
	"fmt"
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// tick is the unit of Windows's times.
const tick = 100 * time.Nanosecond

// What a job tells its completion port.
const (
	processLimitMessage = 3
	memoryLimitMessage  = 10
)

// A Job holds a tree of processes, none of which can leave it. They die when it is closed, or with its maker.
type Job struct {
	handle, port windows.Handle
	refusals     Refusals
}

// JobLimits bound a Job's processes together.
type JobLimits struct {
	Processes int
	Memory    int64         // committed bytes; zero for no limit
	UserTime  time.Duration // checked only every few seconds; zero for no limit
	// NoDesktop keeps them from the clipboard, others' windows, the system's settings and logging off.
	NoDesktop bool
}

// Usage is what a Job's processes, living and dead, have used.
type Usage struct {
	CPU        time.Duration
	PeakMemory int64
	Alive      int
	Refusals
}

// Refusals say what a Job has denied to a process, which may have gone on without it.
type Refusals struct{ MemoryRefused, ProcessRefused bool }

// NewJob makes an empty Job.
func NewJob(limits JobLimits) (*Job, error) {
	handle, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, fmt.Errorf("making a job: %w", err)
	}
	j := &Job{handle: handle}
	if j.port, err = windows.CreateIoCompletionPort(windows.InvalidHandle, 0, 0, 1); err == nil {
		err = j.configure(limits)
	}
	if err != nil {
		j.Close()
		return nil, fmt.Errorf("limiting a job: %w", err)
	}
	return j, nil
}

func (j *Job) configure(limits JobLimits) error {
	extended := windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{JobMemoryLimit: uintptr(limits.Memory)}
	basic := &extended.BasicLimitInformation
	basic.ActiveProcessLimit, basic.PerJobUserTimeLimit = uint32(limits.Processes), int64(limits.UserTime/tick)
	basic.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
		windows.JOB_OBJECT_LIMIT_ACTIVE_PROCESS
	if limits.Memory > 0 {
		basic.LimitFlags |= windows.JOB_OBJECT_LIMIT_JOB_MEMORY
	}
	if limits.UserTime > 0 {
		basic.LimitFlags |= windows.JOB_OBJECT_LIMIT_JOB_TIME
	}
	association := struct{ key, port uintptr }{port: uintptr(j.port)}
	err := errors.Join(
		set(j, windows.JobObjectExtendedLimitInformation, &extended),
		set(j, windows.JobObjectAssociateCompletionPortInformation, &association))
	if err != nil || !limits.NoDesktop {
		return err
	}
	const everyRestriction = 0xff
	return set(j, windows.JobObjectBasicUIRestrictions, &windows.JOBOBJECT_BASIC_UI_RESTRICTIONS{UIRestrictionsClass: everyRestriction})
}

// Join puts this process in the Job.
func (j *Job) Join() error {
	return windows.AssignProcessToJobObject(j.handle, windows.CurrentProcess())
}

// Usage must not be called by two goroutines at once.
func (j *Job) Usage() (Usage, error) {
	for j.receive(0) {
	}
	var accounts struct {
		user, kernel, _, _ int64
		_, _, alive, _     uint32
	}
	var extended windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	err := errors.Join(
		query(j, windows.JobObjectBasicAccountingInformation, &accounts),
		query(j, windows.JobObjectExtendedLimitInformation, &extended))
	return Usage{
		CPU: time.Duration(accounts.user+accounts.kernel) * tick, PeakMemory: int64(extended.PeakJobMemoryUsed),
		Alive: int(accounts.alive), Refusals: j.refusals,
	}, err
}

// receive takes one message from the port, and reports whether one came in time.
func (j *Job) receive(timeout time.Duration) bool {
	var message uint32
	var key, pid uintptr
	// Where other ports deliver a pointer, a job's delivers a number, which Go's collector must not see.
	detail := (**windows.Overlapped)(unsafe.Pointer(&pid))
	if windows.GetQueuedCompletionStatus(j.port, &message, &key, detail, uint32(timeout.Milliseconds())) != nil {
		return false
	}
	switch message {
	case memoryLimitMessage:
		j.refusals.MemoryRefused = true
	case processLimitMessage:
		j.refusals.ProcessRefused = true
	}
	return true
}

// Kill starts to end every process. Any goroutine may call it.
func (j *Job) Kill() error {
	return windows.TerminateJobObject(j.handle, 1)
}

// Empty ends every process, waits until all are gone, and returns the final Usage.
func (j *Job) Empty(patience time.Duration) (Usage, error) {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		killErr := j.Kill()
		if usage, err := j.Usage(); err != nil || killErr != nil || usage.Alive == 0 {
			return usage, errors.Join(killErr, err)
		}
		// Windows does not promise to deliver the message that the job is empty.
		j.receive(10 * time.Millisecond)
	}
	return Usage{}, fmt.Errorf("a killed process is still there after %v", patience)
}

// Close kills what is left.
func (j *Job) Close() {
	_ = windows.CloseHandle(j.handle)
	_ = windows.CloseHandle(j.port)
}

// set and query pin their argument, because x/sys takes its address as a plain number.
func set[T any](j *Job, class uint32, value *T) error {
	var pinner runtime.Pinner
	pinner.Pin(value)
	defer pinner.Unpin()
	_, err := windows.SetInformationJobObject(j.handle, class, uintptr(unsafe.Pointer(value)), uint32(unsafe.Sizeof(*value)))
	return err
}

func query[T any](j *Job, class int32, value *T) error {
	var pinner runtime.Pinner
	pinner.Pin(value)
	defer pinner.Unpin()
	return windows.QueryInformationJobObject(j.handle, class, uintptr(unsafe.Pointer(value)), uint32(unsafe.Sizeof(*value)), nil)
}
