// Standin runs the stand-in platform for the browser tests. It prints its address, and stops when its input ends.
package main

import (
	"fmt"
	"io"
	"os"

	"github.com/tryout-judge/tryout/server/internal/lti/ltitest"
)

func main() {
	platform := ltitest.Start()
	defer platform.Close()
	fmt.Println(platform.URL)
	_, _ = io.Copy(io.Discard, os.Stdin) // an error ends it too
}
