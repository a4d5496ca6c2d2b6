package win32

import (
	"errors"
	"fmt"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	userenv       = windows.NewLazySystemDLL("userenv.dll")
	createProfile = userenv.NewProc("CreateAppContainerProfile")
	deleteProfile = userenv.NewProc("DeleteAppContainerProfile")
)

// ErrNoContainers is what Wine gives, and Windows before 8.
var ErrNoContainers = errors.New("this system has no AppContainers")

// Containers makes and removes the user's AppContainers, one at a time: they share registry keys.
// Each has a folder of its own, %LOCALAPPDATA%\Packages\NAME\AC, which is the only one that it may write to.
type Containers struct{ mu sync.Mutex }

// Create returns the identity of a new AppContainer.
func (c *Containers) Create(name string) (*windows.SID, error) {
	if createProfile.Find() != nil {
		return nil, ErrNoContainers
	}
	wide, err := windows.UTF16PtrFromString(name)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	var sid *windows.SID
	result, _, _ := createProfile.Call(uintptr(unsafe.Pointer(wide)), uintptr(unsafe.Pointer(wide)), uintptr(unsafe.Pointer(wide)),
		0, 0, uintptr(unsafe.Pointer(&sid)))
	if err := resultError(createProfile, result); err != nil {
		return nil, err
	}
	owned, err := sid.Copy()
	_ = windows.FreeSid(sid)
	return owned, err
}

// Delete removes an AppContainer with its registry keys.
func (c *Containers) Delete(name string) error {
	if deleteProfile.Find() != nil {
		return ErrNoContainers
	}
	wide, err := windows.UTF16PtrFromString(name)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	result, _, _ := deleteProfile.Call(uintptr(unsafe.Pointer(wide)))
	return resultError(deleteProfile, result)
}

func resultError(call *windows.LazyProc, hresult uintptr) error {
	if int32(hresult) >= 0 {
		return nil
	}
	return fmt.Errorf("%s: %w", call.Name, syscall.Errno(uint32(hresult)))
}

// IsContained reports whether this process runs in an AppContainer.
func IsContained() bool {
	const tokenIsAppContainer = 29
	var contained, size uint32
	err := windows.GetTokenInformation(windows.GetCurrentProcessToken(), tokenIsAppContainer, (*byte)(unsafe.Pointer(&contained)), 4, &size)
	return err == nil && contained != 0
}
