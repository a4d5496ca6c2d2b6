// Arithmetic: short paths that QuickJS lacks, and V8's way with the results that the standard leaves open.

static inline BOOL as_double(JSValueConst value, double *number) {
    if (JS_VALUE_GET_TAG(value) == JS_TAG_INT)
        *number = JS_VALUE_GET_INT(value);
    else if (JS_TAG_IS_FLOAT64(JS_VALUE_GET_TAG(value)))
        *number = JS_VALUE_GET_FLOAT64(value);
    else
        return FALSE;
    return TRUE;
}

// fmod takes a step for each bit, and modular arithmetic is most of its use.
static double remainder_of(double a, double b) {
    if (a > 0 && a < 0x1p63 && b >= 1 && b < 0x1p63 && a == trunc(a) && b == trunc(b))
        return (int64_t)a % (int64_t)b;
    return fmod(a, b);
}

// Does a binary operation on the top of the stack, if both operands are numbers.
static inline BOOL on_numbers(JSContext *ctx, JSValue *sp, int op) {
    double a, b;
    if (!as_double(sp[-2], &a) || !as_double(sp[-1], &b))
        return FALSE;
    switch (op) {
    case OP_add: sp[-2] = JS_NewFloat64(ctx, a + b); break;
    case OP_sub: sp[-2] = JS_NewFloat64(ctx, a - b); break;
    case OP_mul: sp[-2] = JS_NewFloat64(ctx, a * b); break;
    case OP_div: sp[-2] = JS_NewFloat64(ctx, a / b); break;
    case OP_mod: sp[-2] = JS_NewFloat64(ctx, remainder_of(a, b)); break;
    case OP_lt: sp[-2] = JS_NewBool(ctx, a < b); break;
    case OP_lte: sp[-2] = JS_NewBool(ctx, a <= b); break;
    case OP_gt: sp[-2] = JS_NewBool(ctx, a > b); break;
    case OP_gte: sp[-2] = JS_NewBool(ctx, a >= b); break;
    default: return FALSE;
    }
    return TRUE;
}

// A compensated sum of squares, scaled by the largest.
static JSValue hypot_like_v8(JSContext *ctx, int argc, JSValueConst *argv) {
    double *sides = js_malloc(ctx, (argc + 1) * sizeof *sides), largest = 0, sum = 0, lost = 0;
    BOOL has_nan = FALSE;
    for (int i = 0; i < argc; i++) {
        if (JS_ToFloat64(ctx, &sides[i], argv[i])) {
            js_free(ctx, sides);
            return JS_EXCEPTION;
        }
        has_nan |= isnan(sides[i]);
        largest = fmax(largest, fabs(sides[i]));
    }
    for (int i = 0; i < argc; i++) {
        double scaled = sides[i] / largest, term = scaled * scaled - lost, next = sum + term;
        lost = (next - sum) - term;
        sum = next;
    }
    js_free(ctx, sides);
    return JS_NewFloat64(ctx, isinf(largest) ? largest : has_nan ? NAN : largest == 0 ? 0 : sqrt(sum) * largest);
}

// V8 reads many more of the forms that the standard leaves open, all of them with a digit.
static JSValue parse_date(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue parsed = js_Date_parse(ctx, self, argc, argv);
    double time;
    if (JS_IsString(argv[0]) && as_double(parsed, &time) && isnan(time)) {
        const char *text = JS_ToCString(ctx, argv[0]);
        if (strpbrk(text, "0123456789"))
            lacks("Node's reading of a date");
        JS_FreeCString(ctx, text);
    }
    return parsed;
}
