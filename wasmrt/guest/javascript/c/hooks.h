// What the edits to QuickJS (edits.go) call. It is included ahead of the engine's own code.

static void *heap_alloc(JSMallocState *state, size_t size);
static void heap_free(JSMallocState *state, void *block);
static void *heap_resize(JSMallocState *state, void *block, size_t size);
static size_t heap_size(const void *block);
static _Noreturn void out_of_memory(void);

// The format of a message that is already in V8's words.
#define EXACTLY "%.255s"

static void record_stack(JSContext *ctx, JSValueConst error, const char *file, int line, int column, JSValueConst above);
static void record_throw(JSContext *ctx, JSValueConst thrown);
static JSValue throw_error(JSContext *ctx, int kind, const char *format, va_list args, BOOL with_stack);
static JSValue throw_stack_overflow(JSContext *ctx);
static JSValue throw_not_callable(JSContext *ctx);
static JSValue throw_nullish_read(JSContext *ctx, JSValueConst object, JSValue key);
static JSValue read_inexact_message(JSContext *ctx, JSObject *error, JSAtom name, void *message);

static void forget_resolution(JSContext *ctx);
static void track_rejection(JSContext *ctx, JSValueConst promise, JSValueConst reason, BOOL handled, void *opaque);

static void sort_like_v8(JSContext *ctx, void *slots, size_t count, void *comparison);

// Atoms below this index belong to the snapshot and are not counted.
static uint32_t permanent_atoms;
