package cgroup

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestLocate(t *testing.T) {
	const (
		unified = "30 24 0:26 / /sys/fs/cgroup rw shared:9 - cgroup2 cgroup2 rw,nsdelegate\n"
		memory  = "35 25 0:31 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n"
		part    = "35 25 0:31 /docker/abc /sys/fs/cgroup/memory ro master:15 - cgroup cgroup rw,memory\n"
	)
	for name, c := range map[string]struct {
		groups, mounts string
		version        int
		dir            string
	}{
		"systemd":                {"0::/system.slice/tryout.service\n", unified, 2, "/sys/fs/cgroup/system.slice/tryout.service"},
		"a cgroup namespace":     {"0::/\n", unified, 2, "/sys/fs/cgroup"},
		"both versions":          {"4:memory:/a\n1:cpu:/\n0::/b\n", unified + memory, 1, "/sys/fs/cgroup/memory/a"},
		"a container's own part": {"4:memory:/docker/abc\n", part, 1, "/sys/fs/cgroup/memory"},
		"another's part":         {"4:memory:/docker/xyz\n", part, 0, ""},
		"outside the namespace":  {"0::/../other\n", unified, 0, ""},
		"nothing mounted":        {"0::/\n", "", 0, ""},
	} {
		if version, dir, err := locate(c.groups, c.mounts); version != c.version || dir != c.dir || (err != nil) != (dir == "") {
			t.Errorf("%s: got %d, %q, %v", name, version, dir, err)
		}
	}
}

func TestOnlyAbandonedTreesAreSwept(t *testing.T) {
	parent := t.TempDir()
	abandoned := filepath.Join(parent, treePrefix+"1-1")
	if err := os.MkdirAll(abandoned+"/box", 0o700); err != nil {
		t.Fatal(err)
	}
	first, firstErr := makeTree(parent)
	second, secondErr := makeTree(parent)
	if err := errors.Join(firstErr, secondErr); err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	defer second.Close()
	if trees, _ := os.ReadDir(parent); len(trees) != 2 || filepath.Join(parent, trees[0].Name()) == abandoned {
		t.Errorf("the trees are %v, want the two in use", trees)
	}
}
