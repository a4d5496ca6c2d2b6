// What util.inspect and util.types must know of a value, and JavaScript cannot see.

static JSValue pair(JSContext *ctx, JSValueConst first, JSValueConst second) {
    return js_create_array(ctx, 2, (JSValueConst[]){first, second});
}

NATIVE(classOf) {
    JSClassID class = JS_GetClassID(argv[0]);
    if (class == JS_INVALID_CLASS_ID)
        return JS_UNDEFINED;
    if (class == JS_CLASS_PROXY)
        return JS_AtomToString(ctx, JS_ATOM_Proxy);
    if (class == JS_CLASS_MODULE_NS)
        return JS_AtomToString(ctx, JS_ATOM_Module);
    return JS_AtomToString(ctx, ctx->rt->class_array[class].class_name);
}

NATIVE(promiseDetails) {
    JSPromiseData *promise = JS_GetOpaque2(ctx, argv[0], JS_CLASS_PROMISE);
    return promise ? pair(ctx, JS_NewInt32(ctx, promise->promise_state), promise->promise_result) : JS_EXCEPTION;
}

NATIVE(proxyDetails) {
    JSProxyData *proxy = JS_GetOpaque(argv[0], JS_CLASS_PROXY);
    if (!proxy)
        return JS_UNDEFINED;
    return proxy->is_revoked ? pair(ctx, JS_NULL, JS_NULL) : pair(ctx, proxy->target, proxy->handler);
}

// What an iterator over a Map or a Set has left, in one flat array, and whether those are pairs.
NATIVE(iteratorDetails) {
    JSClassID class = JS_GetClassID(argv[0]);
    JSMapIteratorData *iterator = JS_GetOpaque2(ctx, argv[0], class == JS_CLASS_SET_ITERATOR ? class : JS_CLASS_MAP_ITERATOR);
    if (!iterator)
        return JS_EXCEPTION;
    JSValue entries = JS_NewArray(ctx);
    if (JS_IsObject(iterator->obj)) {
        struct list_head *records = &JS_VALUE_GET_OBJ(iterator->obj)->u.map_state->records;
        struct list_head *link = iterator->cur_record ? &iterator->cur_record->link : records;
        for (uint32_t count = 0; (link = link->next) != records;) {
            JSMapRecord *record = list_entry(link, JSMapRecord, link);
            JSValue value = class == JS_CLASS_SET_ITERATOR ? record->key : record->value;
            if (!record->empty && iterator->kind != JS_ITERATOR_KIND_VALUE)
                JS_DefinePropertyValueUint32(ctx, entries, count++, JS_DupValue(ctx, record->key), JS_PROP_C_W_E);
            if (!record->empty && iterator->kind != JS_ITERATOR_KIND_KEY)
                JS_DefinePropertyValueUint32(ctx, entries, count++, JS_DupValue(ctx, value), JS_PROP_C_W_E);
        }
    }
    JSValue details = pair(ctx, entries, JS_NewBool(ctx, iterator->kind == JS_ITERATOR_KIND_KEY_AND_VALUE));
    JS_FreeValue(ctx, entries);
    return details;
}

// An array's own keys other than its indices, found without listing those.
NATIVE(namedKeys) {
    if (!JS_IsObject(argv[0]))
        return JS_ThrowTypeErrorNotAnObject(ctx);
    JSShape *shape = JS_VALUE_GET_OBJ(argv[0])->shape;
    BOOL only_enumerable = JS_ToBool(ctx, argv[1]);
    JSValue keys = JS_NewArray(ctx);
    for (uint32_t i = 0, count = 0, index; i < shape->prop_count; i++) {
        JSShapeProperty *property = &get_shape_prop(shape)[i];
        if (property->atom == JS_ATOM_NULL || JS_AtomIsArrayIndex(ctx, &index, property->atom) ||
            JS_AtomGetKind(ctx, property->atom) == JS_ATOM_KIND_PRIVATE)
            continue;
        if (!only_enumerable || property->flags & JS_PROP_ENUMERABLE)
            JS_DefinePropertyValueUint32(ctx, keys, count++, JS_AtomToValue(ctx, property->atom), JS_PROP_C_W_E);
    }
    return keys;
}
