package win32

import (
	"errors"
	"fmt"
	"unsafe"

	"golang.org/x/sys/windows"
)

var createRestrictedToken = windows.NewLazySystemDLL("advapi32.dll").NewProc("CreateRestrictedToken")

// RestrictedToken returns this process's token at low integrity, with no administrative group, and with no
// privilege but that of passing through folders. Starting a process with it needs no privilege either.
func RestrictedToken() (windows.Token, error) {
	var own, restricted windows.Token
	if err := windows.OpenProcessToken(windows.CurrentProcess(), windows.TOKEN_ALL_ACCESS, &own); err != nil {
		return 0, err
	}
	defer own.Close()
	var groups []windows.SIDAndAttributes
	for _, group := range []windows.WELL_KNOWN_SID_TYPE{
		windows.WinBuiltinAdministratorsSid, windows.WinBuiltinPowerUsersSid, windows.WinBuiltinAccountOperatorsSid,
		windows.WinBuiltinSystemOperatorsSid, windows.WinBuiltinPrintOperatorsSid, windows.WinBuiltinBackupOperatorsSid,
		windows.WinBuiltinReplicatorSid,
	} {
		sid, err := windows.CreateWellKnownSid(group)
		if err != nil {
			return 0, err
		}
		groups = append(groups, windows.SIDAndAttributes{Sid: sid})
	}
	const disableMaxPrivilege = 1
	if ok, _, err := createRestrictedToken.Call(uintptr(own), disableMaxPrivilege, uintptr(len(groups)),
		uintptr(unsafe.Pointer(&groups[0])), 0, 0, 0, 0, uintptr(unsafe.Pointer(&restricted))); ok == 0 {
		return 0, fmt.Errorf("CreateRestrictedToken: %w", err)
	}
	if err := errors.Join(LowerIntegrity(restricted), giveNewObjectsToUser(restricted)); err != nil {
		return 0, errors.Join(err, restricted.Close())
	}
	return restricted, nil
}

// giveNewObjectsToUser matters when elevated: such a token gives them to the administrators, who are now disabled.
func giveNewObjectsToUser(token windows.Token) error {
	descriptor, err := UserOnly()
	if err != nil {
		return err
	}
	dacl, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	return windows.SetTokenInformation(token, windows.TokenDefaultDacl, (*byte)(unsafe.Pointer(&dacl)), uint32(unsafe.Sizeof(dacl)))
}

// UserOnly describes an object that is open to this process's user and to the system.
func UserOnly() (*windows.SECURITY_DESCRIPTOR, error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, err
	}
	return windows.SecurityDescriptorFromString("D:(A;;GA;;;SY)(A;;GA;;;" + user.User.Sid.String() + ")")
}

// LowerIntegrity leaves a token unable to write to ordinary files, registry keys and processes. It cannot be undone.
func LowerIntegrity(token windows.Token) error {
	low, err := windows.CreateWellKnownSid(windows.WinLowLabelSid)
	if err != nil {
		return err
	}
	label := windows.Tokenmandatorylabel{Label: windows.SIDAndAttributes{Sid: low, Attributes: windows.SE_GROUP_INTEGRITY}}
	return windows.SetTokenInformation(token, windows.TokenIntegrityLevel, (*byte)(unsafe.Pointer(&label)), label.Size())
}

// IsLowIntegrity reports whether this process runs at low integrity.
func IsLowIntegrity() bool {
	var info struct {
		windows.Tokenmandatorylabel
		_ [68]byte // room for the longest SID
	}
	var size uint32
	err := windows.GetTokenInformation(windows.GetCurrentProcessToken(), windows.TokenIntegrityLevel,
		(*byte)(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)), &size)
	return err == nil && info.Label.Sid.IsWellKnown(windows.WinLowLabelSid)
}
