// Command typegen writes TypeScript types for the JSON that Go packages declare.
//
//	typegen [-check] OUTPUT_DIR PACKAGE_DIR...
//
// With -check it writes nothing, and fails if the files are stale.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

func main() {
	log.SetFlags(0)
	check := flag.Bool("check", false, "fail if the files are stale, instead of writing them")
	flag.Parse()
	if flag.NArg() < 2 {
		log.Fatal("usage: typegen [-check] OUTPUT_DIR PACKAGE_DIR...")
	}
	for _, dir := range flag.Args()[1:] {
		if err := update(filepath.Join(flag.Arg(0), filepath.Base(dir)+".ts"), dir, *check); err != nil {
			log.Fatal(err)
		}
	}
}

func update(output, dir string, check bool) error {
	want, err := translate(dir)
	if err != nil {
		return err
	}
	if have, err := os.ReadFile(output); err == nil && bytes.Equal(have, want) {
		return nil
	}
	if check {
		return fmt.Errorf("%s is out of step with %s: run `make frontend-types`", output, dir)
	}
	return os.WriteFile(output, want, 0o600)
}
