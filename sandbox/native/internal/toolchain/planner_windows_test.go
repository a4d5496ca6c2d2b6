package toolchain

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/windows"
)

func TestWhatIsShared(t *testing.T) {
	root := canonical(t.TempDir())
	for _, dir := range []string{`mingw\bin`, `mingw\lib`, `project\bin`, "data"} {
		if err := os.MkdirAll(filepath.Join(root, dir), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	p := NewPlanner([]string{root + `\data`, root + `\not yet made`})
	for program, want := range map[string]string{`mingw\bin\gcc.exe`: "mingw", `project\bin\tool.exe`: `project\bin\tool.exe`} {
		if got := p.installation(filepath.Join(root, program)); got != filepath.Join(root, want) {
			t.Errorf("for %s: got %s, want %s", program, got, want)
		}
	}
	capabilities, err := p.Plan("", []string{root + `\mingw`, root + `\project`})
	if err != nil || len(capabilities) != 2 || capabilities[0].Equals(capabilities[1]) {
		t.Errorf("got %v and %v, want a capability for each folder", capabilities, err)
	}
	home, _ := os.UserHomeDir()
	for _, folder := range []string{`C:\`, home, filepath.Dir(home), root + `\DATA`} {
		if p.checkNarrow(canonical(folder)) == nil {
			t.Errorf("%s would be shared", folder)
		}
	}
}

func TestHiddenFoldersInheritNoCapability(t *testing.T) {
	if windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil {
		t.Skip("Wine keeps only what fits in a Unix mode")
	}
	root := canonical(t.TempDir())
	data, lib := filepath.Join(root, "data"), filepath.Join(root, "lib")
	for _, dir := range []string{data + `\tests`, lib} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := NewPlanner([]string{data}).Plan("", []string{root}); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]bool{lib: true, data: false, data + `\tests`: false} {
		descriptor, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
		if err != nil || allows(descriptor.String(), capabilityFor(root)) != want {
			t.Errorf("%s has %v (%v)", path, descriptor, err)
		}
	}
}

func TestWithoutContainers(t *testing.T) {
	const own = "D:AI(D;;FW;;;AC)(A;OICIID;FA;;;SY)(A;ID;0x1200a9;;;BU)"
	inProgramFiles := own + "(A;ID;0x1200a9;;;AC)(A;OICIIOID;GXGR;;;S-1-15-2-2)(A;OICI;FR;;;" + capabilityFor(`C:\mingw`) + ")"
	if got, changed := withoutContainers(inProgramFiles); !changed || got != "D:AI(D;;FW;;;AC)(A;OICI;FA;;;SY)(A;;0x1200a9;;;BU)" {
		t.Errorf("got %s", got)
	}
	if _, changed := withoutContainers(own); changed || allows(own, everyContainer) || !allows(inProgramFiles, capabilityFor(`c:\MinGW`)) {
		t.Error("the entries were misread")
	}
}
