package javascript

import (
	"slices"

	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

// engineEdits connect QuickJS to the functions that c/hooks.h declares.
func engineEdits() []recipe.Edit {
	hooks := replace("typedef enum OPCodeEnum OPCodeEnum;", "typedef enum OPCodeEnum OPCodeEnum;\n#include \"hooks.h\"")
	// The header is unused, and refuses to compile for WASI.
	setjmp := recipe.Edit{File: "dtoa.c", Old: "#include <setjmp.h>"}
	return slices.Concat([]recipe.Edit{hooks, setjmp}, speedEdits(), snapshotEdits(), errorEdits(), behaviourEdits())
}

func replace(old, replacement string) recipe.Edit {
	return recipe.Edit{File: "quickjs.c", Old: old, New: replacement}
}

// prepend puts a statement at the start of the function whose signature ends as given.
func prepend(signature, statement string) recipe.Edit {
	return replace(signature+"\n{", signature+"\n{\n    "+statement)
}

func speedEdits() []recipe.Edit {
	return []recipe.Edit{
		// An indirect call is checked at run time, and cannot be inlined.
		replace("rt->mf.js_malloc(", "heap_alloc("),
		replace("rt->mf.js_free(", "heap_free("),
		replace("rt->mf.js_realloc(", "heap_resize("),
		replace("rt->mf.js_malloc_usable_size(", "heap_size("),
		// The host meters the module.
		prepend("int js_poll_interrupts(JSContext *ctx)", "return 0;"),
		prepend("js_add_slow(JSContext *ctx, JSValue *sp)", "if (on_numbers(ctx, sp, OP_add)) return 0;"),
		replace("binary_arith_slow:\n", "binary_arith_slow:\nif (on_numbers(ctx, sp, opcode)) { sp--; BREAK; }\n"),
		replace("js_relational_slow(ctx, sp, opcode)", "!on_numbers(ctx, sp, opcode) && js_relational_slow(ctx, sp, opcode)"),
		replace("CASE(OP_get_array_el):\n", `CASE(OP_get_array_el):
			if (ELEMENT(sp[-2], sp[-1])) {
				JSValue array = sp[-2];
				sp[-2] = JS_DupValue(ctx, *ELEMENT(array, sp[-1]));
				JS_FreeValue(ctx, array);
				sp--;
				BREAK;
			}`),
		replace("CASE(OP_put_array_el):\n", `CASE(OP_put_array_el):
			if (ELEMENT(sp[-3], sp[-2])) {
				set_value(ctx, ELEMENT(sp[-3], sp[-2]), sp[-1]);
				JS_FreeValue(ctx, sp[-3]);
				sp -= 3;
				BREAK;
			}`),
		replace("memmove(arrp, arrp + 1, (count32 - 1) * sizeof(*arrp));", `
			if (heap_trim(&ctx->rt->malloc_state, &p->u.array.u.values))
				p->u.array.u1.size--;
			else
				memmove(arrp, arrp + 1, (count32 - 1) * sizeof(*arrp));`),
	}
}

// snapshotEdits stop counting references to what the snapshot holds, since each page written is copied.
func snapshotEdits() []recipe.Edit {
	return []recipe.Edit{
		replace("return (int32_t)v < JS_ATOM_END;", "return (int32_t)v < (int32_t)permanent_atoms;"),
		replace("sh->header.ref_count++;", "RETAIN(&sh->header);"),
		replace("--sh->header.ref_count <= 0", "RELEASE(&sh->header)"),
		replace(" var_ref->header.ref_count++;", " RETAIN(&var_ref->header);"),
		replace("--var_ref->header.ref_count == 0", "RELEASE(&var_ref->header)"),
		{File: "quickjs.h", Old: "p->ref_count++;", New: "RETAIN(p);"},
		{File: "quickjs.h", Old: "--p->ref_count <= 0", New: "RELEASE(p)"},
	}
}

func errorEdits() []recipe.Edit {
	return []recipe.Edit{
		prepend("int backtrace_flags)", "return record_stack(ctx, error_obj, filename, line_num, col_num, JS_UNDEFINED);"),
		replace("build_backtrace(ctx, obj, NULL, 0, 0, JS_BACKTRACE_FLAG_SKIP_FIRST_LEVEL);",
			"record_stack(ctx, obj, NULL, 0, 0, new_target);"),
		replace("JS_Throw(ctx, *--sp);\n            goto exception;",
			"sf->cur_pc = pc;\nrecord_throw(ctx, sp[-1]);\nJS_Throw(ctx, *--sp);\ngoto exception;"),
		prepend("va_list ap, BOOL add_backtrace)", "return throw_error(ctx, error_num, fmt, ap, add_backtrace);"),
		prepend("JS_ThrowStackOverflow(JSContext *ctx)", "return throw_stack_overflow(ctx);"),
		replace(`JS_ThrowTypeError(caller_ctx, "not a function")`, "throw_not_callable(caller_ctx)"),
		replace("JS_FreeValue(ctx, prop);\n            "+
			`return JS_ThrowTypeError(ctx, "cannot read property of %s", JS_IsNull(this_obj) ? "null" : "undefined");`,
			"return throw_nullish_read(ctx, this_obj, prop);"),
		replace("(type == JS_THROW_VAR_RO)\n                    JS_ThrowTypeErrorReadOnly(ctx, JS_PROP_THROW, atom);",
			"(type == JS_THROW_VAR_RO)\n"+`JS_ThrowTypeError(ctx, EXACTLY, "Assignment to constant variable.");`),
		// A fourth kind of property that is made on first use.
		replace("    JS_AUTOINIT_ID_PROP,\n} JSAutoInitIDEnum;", "    JS_AUTOINIT_ID_PROP,\n    LAZY_TEXT,\n} JSAutoInitIDEnum;"),
		replace("/* JS_AUTOINIT_ID_PROP */", "read_lazy_text,"),
		prepend("js_autoinit_free(JSRuntime *rt, JSProperty *pr)",
			"if (js_autoinit_get_id(pr) == LAZY_TEXT) JS_FreeAtomRT(rt, (JSAtom)pr->u.init.opaque);"),
	}
}

func behaviourEdits() []recipe.Edit {
	return []recipe.Edit{
		replace("rqsort(array, pos, sizeof(*array), js_array_cmp_generic, &asc);", "sort_like_v8(ctx, array, pos, &asc);"),
		prepend("js_math_hypot(JSContext *ctx, JSValueConst this_val,\n                             int argc, JSValueConst *argv)",
			"return hypot_like_v8(ctx, argc, argv);"),
		replace("dv = js_Date_parse(", "dv = parse_date("),
		replace(`"parse", 1, js_Date_parse`, `"parse", 1, parse_date`),
		// Frames are counted, since wazero's own stack ends at about 20,000 of them, whatever their size here.
		replace("struct JSStackFrame *prev_frame;", "struct JSStackFrame *prev_frame; int depth;"),
		replace("sf->prev_frame = ", "sf->depth = DEPTH(rt) + 1; sf->prev_frame = "),
		replace("sp < rt->stack_limit", "sp < rt->stack_limit || (DEPTH(rt) > MAX_DEPTH && rt->stack_limit)"),
		// Node's stack takes about this many arguments, and Math.max(...numbers) relies on it.
		replace("if (len64 > JS_MAX_LOCAL_VARS) {", "if (len64 > 125000) {\nthrow_stack_overflow(ctx);\nreturn NULL;"),
		replace("JS_BIGINT_MAX_SIZE ((1024 * 1024) /", "JS_BIGINT_MAX_SIZE ((64 * 1024 * 1024) /"),
		// Checking a module's syntax must not load what it imports.
		replace("m->func_obj = fun_obj;\n        if (js_resolve_module(ctx, m) < 0)\n            goto fail1;", "m->func_obj = fun_obj;"),
		// A module whose import failed is tried afresh the next time, and stays for those that point to it.
		replace("js_free_modules(ctx, JS_FREE_MODULE_NOT_RESOLVED);", "forget_resolution(ctx);"),
		// The error of a module goes to its importer; the promise of its body is no unhandled rejection.
		replace("*pvalue = JS_PromiseResult(ctx, promise);",
			"*pvalue = JS_PromiseResult(ctx, promise);\ntrack_rejection(ctx, promise, *pvalue, TRUE, NULL);"),
	}
}
