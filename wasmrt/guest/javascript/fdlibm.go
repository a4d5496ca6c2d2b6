package javascript

import (
	"context"
	"os"
	"path/filepath"

	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

const (
	fdlibmDir   = "newlib/libm/math"
	fdlibmFiles = "e_exp.c e_log.c e_log10.c s_log1p.c e_pow.c e_sinh.c e_cosh.c s_tanh.c s_asinh.c e_acosh.c e_atanh.c k_cos.c k_sin.c"
	// log1pFile lies apart from the others.
	log1pFile = "newlib/libm/common/s_log1p.c"
)

func newlib() recipe.Source {
	return recipe.Source{
		Pool:     "n/newlib/newlib_3.3.0.orig.tar.gz",
		SHA256:   "58dd9e3eaedf519360d92d84205c3deef0b3fc286685d1c562e245914ef72c66",
		Upstream: "https://sourceware.org/pub/newlib/newlib-3.3.0.tar.gz",
	}
}

// fdlibmStage leaves the sources of the functions that c/fdlibm.h describes, from newlib's copy of fdlibm.
func fdlibmStage() *recipe.Stage {
	source := newlib()
	// V8 groups one expression differently, and knows e. The last edit does without errno.
	edits := []recipe.Edit{
		{File: "e_pow.c", Old: "(z*t1)/(t1-two)-(w+z*w)", New: "(z*t1)/((t1-two)-(w+z*w))"},
		{File: "e_exp.c", Old: "GET_HIGH_WORD(hx,x);", New: "if (x == 1) return M_E;\nGET_HIGH_WORD(hx,x);"},
		{File: "s_log1p.c", Old: `#include "math_config.h"`, New: "#define __math_divzero(sign) -INFINITY\n#define __math_invalid(x) NAN"},
	}
	return &recipe.Stage{Name: "fdlibm", Inputs: []any{source, edits}, Build: func(ctx context.Context, job *recipe.Job) error {
		dir := filepath.Join(job.Scratch, "newlib")
		if err := job.Unpack(ctx, source, dir); err != nil {
			return err
		}
		if err := os.Rename(filepath.Join(dir, log1pFile), filepath.Join(dir, fdlibmDir, filepath.Base(log1pFile))); err != nil {
			return err
		}
		if err := os.CopyFS(job.Out, os.DirFS(filepath.Join(dir, fdlibmDir))); err != nil {
			return err
		}
		return recipe.Apply(job.Out, edits)
	}}
}
