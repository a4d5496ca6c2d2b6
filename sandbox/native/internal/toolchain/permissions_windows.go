package toolchain

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sys/windows"
)

// everyContainer is ALL APPLICATION PACKAGES, who may read Windows and Program Files, as SDDL names it.
const everyContainer = "AC"

var errNoPermissions = errors.New("it has no permissions, as on a drive that is not NTFS")

// capabilityFor is the SID that stands for reading one path. It is always the same, so permissions change once.
func capabilityFor(path string) string {
	sid := "S-1-15-3-1024"
	sum := sha256.Sum256([]byte("tryout reads " + strings.ToLower(path)))
	for part := range slices.Chunk(sum[:], 4) {
		sid += fmt.Sprint("-", binary.LittleEndian.Uint32(part))
	}
	return sid
}

// permissionsOf fails on a drive such as a FAT one, where nothing can be kept from anyone.
func permissionsOf(path string) (*windows.SECURITY_DESCRIPTOR, *windows.ACL, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	handle := windows.Handle(file.Fd())
	var features uint32
	if err := windows.GetVolumeInformationByHandle(handle, nil, 0, nil, nil, &features, nil, 0); err != nil {
		return nil, nil, err
	}
	if features&windows.FILE_PERSISTENT_ACLS == 0 {
		return nil, nil, errNoPermissions
	}
	descriptor, err := windows.GetSecurityInfo(handle, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		return nil, nil, err
	}
	dacl, _, err := descriptor.DACL()
	if err != nil || dacl == nil {
		return nil, nil, errNoPermissions
	}
	return descriptor, dacl, nil
}

// share returns a capability whose holders may read and run path and all beneath it.
func share(path string) (*windows.SID, error) {
	capability := capabilityFor(path)
	sid, err := windows.StringToSid(capability)
	if err != nil {
		return nil, err
	}
	descriptor, old, err := permissionsOf(path)
	if err != nil {
		return nil, err
	}
	if sddl := descriptor.String(); allows(sddl, capability) || allows(sddl, everyContainer) {
		return sid, nil
	}
	dacl, err := windows.ACLFromEntries([]windows.EXPLICIT_ACCESS{{
		AccessPermissions: windows.FILE_GENERIC_READ | windows.FILE_GENERIC_EXECUTE,
		AccessMode:        windows.GRANT_ACCESS,
		Inheritance:       windows.SUB_CONTAINERS_AND_OBJECTS_INHERIT,
		Trustee:           windows.TRUSTEE{TrusteeForm: windows.TRUSTEE_IS_SID, TrusteeValue: windows.TrusteeValueFromSID(sid)},
	}}, old)
	if err == nil {
		err = windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION, nil, nil, dacl, nil)
	}
	if err != nil {
		return nil, fmt.Errorf("programs may not read it: run `tryout doctor` once as an administrator to let them: %w", err)
	}
	return sid, nil
}

// conceal takes from path every permission that an AppContainer could use, and stops it inheriting them.
func conceal(path string) error {
	descriptor, _, err := permissionsOf(path)
	if err != nil {
		return err
	}
	sddl, changed := withoutContainers(descriptor.String())
	if !changed {
		return nil
	}
	if descriptor, err = windows.SecurityDescriptorFromString(sddl); err != nil {
		return err
	}
	dacl, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	const parts = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
	return windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, parts, nil, nil, dacl, nil)
}

var (
	// grant matches an entry that allows something, and captures to whom.
	grant = regexp.MustCompile(`\(A;[^()]*;([^;()]+)\)`)
	// inherited matches the start of an entry that came from a parent folder.
	inherited = regexp.MustCompile(`(\([A-Z]+;(?:OI|CI|NP|IO)*)ID`)
)

func allows(sddl, trustee string) bool {
	return slices.ContainsFunc(grant.FindAllStringSubmatch(sddl, -1), func(entry []string) bool { return entry[1] == trustee })
}

// withoutContainers removes what a list allows to AppContainers and capabilities, and makes the rest its own.
func withoutContainers(sddl string) (rest string, changed bool) {
	rest = grant.ReplaceAllStringFunc(sddl, func(entry string) string {
		if trustee := grant.FindStringSubmatch(entry)[1]; trustee == everyContainer || strings.HasPrefix(trustee, "S-1-15-") {
			return ""
		}
		return entry
	})
	return inherited.ReplaceAllString(rest, "$1"), rest != sddl
}
