package recipe

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
)

// The last stage of a guest's recipe leaves the module and, if it has one, the read-only tree under these names.
const (
	ModuleName = "module.wasm"
	FilesName  = "files"
)

// archiveName is the one file in the folder of an archive stage.
const archiveName = "guest.zip"

// archive is a stage that zips another's folder. The archive's comment is a hash of its content.
func archive(stage *Stage) *Stage {
	return &Stage{Name: stage.Name + "-archive", Needs: []*Stage{stage}, Build: func(_ context.Context, job *Job) error {
		tree := os.DirFS(job.Dir(stage))
		var packed bytes.Buffer
		archive := zip.NewWriter(&packed)
		err := walkFiles(tree, func(name string, content []byte) error {
			entry, err := archive.Create(name)
			if err == nil {
				_, err = entry.Write(content)
			}
			return err
		})
		if err != nil {
			return err
		}
		sum := sha256.New()
		if err := hashTree(sum, tree); err != nil {
			return err
		}
		if err := archive.SetComment(hex.EncodeToString(sum.Sum(nil)[:16])); err != nil {
			return err
		}
		if err := archive.Close(); err != nil {
			return err
		}
		return WriteFile(filepath.Join(job.Out, archiveName), packed.Bytes())
	}}
}
