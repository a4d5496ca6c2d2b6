package memfs

import (
	"bytes"
	"io/fs"
	"path"
	"sync"
	"sync/atomic"
)

const (
	// baseTime is when every read-only file was made, so that runs do not differ by it.
	baseTime = 1_700_000_000e9
	// Inodes of a Base start here, above those of any FS.
	baseInodes = 1 << 30
)

// A Base is the read-only part of a file system. Any number of FS may share one, concurrently.
// It reads each directory and file of its source when that is first needed, and keeps it.
type Base struct {
	source fs.FS
	root   *Node
	inodes atomic.Uint64
}

// NewBase shows source at the root, and the named devices in /dev.
func NewBase(source fs.FS, devices ...string) *Base {
	b := &Base{source: source}
	b.root = b.dir(".", nil)
	b.root.fill()
	dev := b.node(Dir)
	for _, name := range devices {
		device := b.node(Device)
		device.Target = name
		dev.attach(name, device)
	}
	b.root.attach("dev", dev)
	return b
}

func (b *Base) node(kind Kind) *Node {
	return &Node{Kind: kind, Inode: baseInodes + b.inodes.Add(1), Links: 1, Accessed: baseTime, Modified: baseTime}
}

func (b *Base) dir(name string, parent *Node) *Node {
	dir := b.node(Dir)
	dir.parent = parent
	dir.load = sync.OnceFunc(func() {
		entries, _ := fs.ReadDir(b.source, name) // what cannot be listed is not there
		for _, entry := range entries {
			childName := path.Join(name, entry.Name())
			switch info, err := entry.Info(); {
			case err != nil:
			case !info.IsDir():
				dir.attach(entry.Name(), b.file(childName, info.Size()))
			case name == ".":
				dir.attach(entry.Name(), b.dir(childName, nil))
			default:
				dir.attach(entry.Name(), b.dir(childName, dir))
			}
		}
	})
	return dir
}

func (b *Base) file(name string, size int64) *Node {
	file := b.node(File)
	file.size = size
	file.source = lazyContent(sync.OnceValues(func() ([]byte, error) { return fs.ReadFile(b.source, name) }))
	return file
}

type lazyContent func() ([]byte, error)

func (load lazyContent) ReadAt(p []byte, offset int64) (int, error) {
	data, err := load()
	if err != nil {
		return 0, err
	}
	return bytes.NewReader(data).ReadAt(p, offset)
}
