package javascript

import (
	"context"
	"path/filepath"

	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

const fdlibmFiles = "e_exp.c e_log.c e_log10.c e_pow.c e_sinh.c e_cosh.c s_tanh.c k_cos.c k_sin.c"

// fdlibmStage leaves the sources of the functions that c/fdlibm.h describes, from newlib's copy of fdlibm.
func fdlibmStage() *recipe.Stage {
	source := recipe.Source{
		Pool:   "n/newlib/newlib-source_3.3.0-1.3+deb12u1_all.deb",
		SHA256: "b9a825a86064e6ffd1f8d1b91a3f7c6a5baf3ab3d246e5ed132ba22c42f6fef1",
	}
	// V8 groups one expression differently, and knows e.
	edits := []recipe.Edit{
		{File: "e_pow.c", Old: "(z*t1)/(t1-two)-(w+z*w)", New: "(z*t1)/((t1-two)-(w+z*w))"},
		{File: "e_exp.c", Old: "GET_HIGH_WORD(hx,x);", New: "if (x == 1) return M_E;\nGET_HIGH_WORD(hx,x);"},
	}
	return &recipe.Stage{Name: "fdlibm", Inputs: []any{source, edits}, Build: func(ctx context.Context, job *recipe.Job) error {
		dir := filepath.Join(job.Scratch, "newlib")
		if err := job.Unpack(ctx, source, dir); err != nil {
			return err
		}
		archive := filepath.Join(dir, "src", "newlib", "newlib-3.3.0.tar.xz")
		err := job.Run(ctx, job.Out, "tar", "--no-same-owner", "--strip-components=4", "-xf", archive, "newlib-salsa/newlib/libm/math")
		if err != nil {
			return err
		}
		return recipe.Apply(job.Out, edits)
	}}
}
