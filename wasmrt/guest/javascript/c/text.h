// Strings to and from UTF-8 as the Encoding standard has it, and the order of localeCompare.

#define REPLACEMENT 0xfffd

static size_t ascii_prefix(const uint8_t *bytes, size_t length) {
    size_t i = 0;
    while (i + 8 <= length && (get_u64(bytes + i) & 0x8080808080808080) == 0)
        i += 8;
    while (i < length && bytes[i] < 0x80)
        i++;
    return i;
}

// Consumes one character, or the longest start of one, which stands for U+FFFD.
static uint32_t next_character(const uint8_t **cursor, const uint8_t *end) {
    uint32_t c = *(*cursor)++;
    if (c < 0x80)
        return c;
    if (c < 0xc2 || c > 0xf4)
        return REPLACEMENT;
    int more = c < 0xe0 ? 1 : c < 0xf0 ? 2 : 3;
    uint8_t low = c == 0xe0 ? 0xa0 : c == 0xf0 ? 0x90 : 0x80;
    uint8_t high = c == 0xed ? 0x9f : c == 0xf4 ? 0x8f : 0xbf;
    for (c &= 0x3f >> more; more > 0; more--, low = 0x80, high = 0xbf) {
        if (*cursor == end || **cursor < low || **cursor > high)
            return REPLACEMENT;
        c = c << 6 | (*(*cursor)++ & 0x3f);
    }
    return c;
}

static JSValue decode_utf8(JSContext *ctx, const uint8_t *bytes, size_t length) {
    if (ascii_prefix(bytes, length) == length)
        return js_new_string8_len(ctx, (const char *)bytes, length);
    StringBuffer text;
    string_buffer_init(ctx, &text, length);
    for (const uint8_t *end = bytes + length; bytes < end;)
        string_buffer_putc(&text, next_character(&bytes, end));
    return string_buffer_end(&text);
}

// Like JS_ToCStringLen, but half of a surrogate pair becomes U+FFFD.
static const char *encode_utf8(JSContext *ctx, size_t *length, JSValueConst text) {
    uint8_t *bytes = (uint8_t *)JS_ToCStringLen(ctx, length, text);
    // Only ASCII is shared with the string, so anything that this loop changes is a copy.
    for (size_t i = bytes ? ascii_prefix(bytes, *length) : 0; bytes && i < *length; i++) {
        if (bytes[i] == 0xed && bytes[i + 1] >= 0xa0)
            memcpy(bytes + i, "\xef\xbf\xbd", 3);
    }
    return (const char *)bytes;
}

// The bytes that a typed array views.
static uint8_t *bytes_of(JSContext *ctx, JSValueConst view, size_t *length) {
    size_t offset, capacity;
    JSValue buffer = JS_GetTypedArrayBuffer(ctx, view, &offset, length, NULL);
    if (JS_IsException(buffer))
        return NULL;
    uint8_t *bytes = JS_GetArrayBuffer(ctx, &capacity, buffer);
    JS_FreeValue(ctx, buffer);
    return bytes ? bytes + offset : NULL;
}

NATIVE(decode) {
    size_t length;
    const uint8_t *bytes = bytes_of(ctx, argv[0], &length);
    return bytes ? decode_utf8(ctx, bytes, length) : JS_EXCEPTION;
}

NATIVE(encode) {
    size_t length;
    const char *bytes = encode_utf8(ctx, &length, argv[0]);
    if (!bytes)
        return JS_EXCEPTION;
    JSValue buffer = JS_NewArrayBufferCopy(ctx, (const uint8_t *)bytes, length);
    JS_FreeCString(ctx, bytes);
    return buffer;
}

// A character's place in Unicode's root collation, with case ignored; 0 for those not listed here.
static int collation_rank(int c) {
    static const char signs[] = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";
    if (c < 0x80 && (c | 0x20) >= 'a' && (c | 0x20) <= 'z')
        return 0x100 + (c | 0x20);
    if (c >= '0' && c <= '9')
        return 0x100 + c;
    const char *sign = c > 0 && c < 0x80 ? strchr(signs, c) : NULL;
    return sign ? sign - signs + 1 : 0;
}

static JSValue collate(const JSString *a, const JSString *b) {
    int by_case = 0;
    for (uint32_t i = 0; i < a->len || i < b->len; i++) {
        int x = i < a->len ? collation_rank(string_get(a, i)) : -1;
        int y = i < b->len ? collation_rank(string_get(b, i)) : -1;
        if (x == 0 || y == 0)
            return JS_UNDEFINED;
        if (x != y)
            return JS_MKVAL(JS_TAG_INT, x < y ? -1 : 1);
        if (by_case == 0)
            by_case = (string_get(a, i) < string_get(b, i)) - (string_get(a, i) > string_get(b, i));
    }
    return JS_MKVAL(JS_TAG_INT, by_case);
}

NATIVE(collate) {
    JSValue a = JS_ToString(ctx, argv[0]);
    JSValue b = JS_IsException(a) ? a : JS_ToString(ctx, argv[1]);
    JSValue order = JS_IsException(b) ? b : collate(JS_VALUE_GET_STRING(a), JS_VALUE_GET_STRING(b));
    JS_FreeValue(ctx, a);
    JS_FreeValue(ctx, b);
    return order;
}
