// What the edits to QuickJS (edits.go) call. It is included ahead of the engine's own code.

static void *heap_alloc(JSMallocState *state, size_t size);
static void heap_free(JSMallocState *state, void *block);
static void *heap_resize(JSMallocState *state, void *block, size_t size);
static size_t heap_size(const void *block);
static BOOL heap_trim(JSMallocState *state, JSValue **block);
static _Noreturn void out_of_memory(void);

// The format of a message that is already in V8's words.
#define EXACTLY "%.255s"

static void record_stack(JSContext *ctx, JSValueConst error, const char *file, int line, int column, JSValueConst above);
static void record_throw(JSContext *ctx, JSValueConst thrown);
static JSValue throw_error(JSContext *ctx, int kind, const char *format, va_list args, BOOL with_stack);
static JSValue throw_stack_overflow(JSContext *ctx);
static JSValue throw_not_callable(JSContext *ctx);
static JSValue throw_nullish_read(JSContext *ctx, JSValueConst object, JSValue key);
static JSValue read_lazy_text(JSContext *ctx, JSObject *error, JSAtom key, void *text);

static void forget_resolution(JSContext *ctx);
static void track_rejection(JSContext *ctx, JSValueConst promise, JSValueConst reason, BOOL handled, void *opaque);

static inline BOOL on_numbers(JSContext *ctx, JSValue *sp, int op);
static JSValue hypot_like_v8(JSContext *ctx, int argc, JSValueConst *argv);
static JSValue parse_date(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv);
static void sort_like_v8(JSContext *ctx, void *slots, size_t count, void *comparison);

// Node's default stack holds about 11,000 frames.
#define MAX_DEPTH 13000
#define DEPTH(rt) ((rt)->current_stack_frame ? (rt)->current_stack_frame->depth : 0)

// Atoms below this index belong to the snapshot and are not counted.
static uint32_t permanent_atoms;

// The address of array[index] if that is an element of a plain array, or else NULL.
#define ELEMENT(array_, index)                                                                          \
    (JS_IsObject(array_) && JS_VALUE_GET_TAG(index) == JS_TAG_INT &&                                    \
             JS_VALUE_GET_OBJ(array_)->class_id == JS_CLASS_ARRAY &&                                    \
             (uint32_t)JS_VALUE_GET_INT(index) < JS_VALUE_GET_OBJ(array_)->u.array.count                \
         ? &JS_VALUE_GET_OBJ(array_)->u.array.u.values[JS_VALUE_GET_INT(index)]                         \
         : NULL)
