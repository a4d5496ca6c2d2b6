package pack

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/tryout-judge/tryout/problems/formats/internal/text"
	"github.com/tryout-judge/tryout/sandbox"
)

// MaxText bounds a file that is parsed in memory: settings, a statement, a suite.
const MaxText = 64 << 20

// Raw returns a file's bytes as they are, read on demand.
func (n Node) Raw() *sandbox.Blob {
	if n.IsDir() {
		n.Failf("is a folder, where a file belongs")
	}
	if n.Err() != nil || !n.Usable() {
		return nil
	}
	blob, err := sandbox.FromFS(n.tree.fsys, n.path)
	n.Fail(err)
	return blob
}

// Data returns a file's clean text, read on demand. Links to one file share one Blob.
func (n Node) Data() *sandbox.Blob { return n.data(nil, "") }

// Encoded is Data for a format that leaves the encoding to its user's settings.
func (n Node) Encoded() *sandbox.Blob {
	return n.data(n.tree.encoding, ", or name its encoding with --encoding")
}

func (n Node) data(from encoding.Encoding, advice string) *sandbox.Blob {
	key := n.target()
	if known := n.tree.data[key]; known != nil {
		return known
	}
	blob, err := text.Decode(n.Raw(), from)
	if errors.Is(err, text.ErrUndecodable) {
		n.Failf("%w%s", err, advice)
	}
	if n.Fail(err); err != nil {
		return nil
	}
	n.tree.data[key] = blob
	return blob
}

// target is the path that a link leads to, or else the node's own.
func (n Node) target() string {
	link, err := fs.ReadLink(n.tree.fsys, n.path)
	if err != nil {
		return n.path
	}
	// Joining is wrong beneath a linked folder, so the guess is checked.
	guess := path.Join(path.Dir(n.path), link)
	a, errA := fs.Stat(n.tree.fsys, n.path)
	b, errB := fs.Stat(n.tree.fsys, guess)
	if errA != nil || errB != nil || !os.SameFile(a, b) {
		return n.path
	}
	return guess
}

// Text returns a file's clean text, or "" if there is no such file.
func (n Node) Text() string { return string(n.bytes()) }

func (n Node) bytes() []byte {
	if !n.Exists() {
		return nil
	}
	if n.Raw().Size() > MaxText {
		n.Failf("is larger than the %d MiB allowed for such a file", MaxText>>20)
		return nil
	}
	data, err := n.Data().ReadAll()
	n.Fail(err)
	return data
}

// Files returns all that is beneath a folder, named from there, or a file by itself.
func (n Node) Files() []sandbox.File {
	if n.IsFile() {
		return []sandbox.File{{Name: n.Name(), Content: n.content()}}
	}
	var files []sandbox.File
	for _, child := range n.Walk() {
		files = append(files, sandbox.File{Name: child.Rel(n), Content: child.content()})
	}
	return files
}

// content is clean text for source code, and the bytes as they are for all else.
// That includes source in some other encoding, since compilers take comments in any.
func (n Node) content() *sandbox.Blob {
	raw := n.Raw()
	if LanguageOf(n.Name()) != "" || n.Ext() == ".h" {
		if clean, err := text.Clean(raw); err == nil {
			return clean
		}
	}
	return raw
}

// Inline returns test data that a settings file holds, cleaned as a file's would be.
func Inline(data string) *sandbox.Blob {
	return sandbox.Text(strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(data, "\uFEFF"), "\r\n", "\n"), "\r", "\n"))
}
