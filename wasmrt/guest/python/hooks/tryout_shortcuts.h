// Shortcuts for the commonest cases of the commonest instructions. SHORTCUT_X is put at the head of instruction X,
// and either does all of it and dispatches, or changes nothing and leaves it to CPython's code.
// Each spares what is dear under wazero, calls and memory accesses. One that can neither raise nor run
// other code does not record its place in the frame.
#ifndef TRYOUT_SHORTCUTS_H
#define TRYOUT_SHORTCUTS_H

#include "pycore_dict.h"
#include "tryout_numbers.h"

// OPAQUE hides a value from the optimiser. What it would hoist out of the loop for one rare instruction,
// wazero would store and load again for every instruction.
#define OPAQUE(value)                         \
    ({                                        \
        __typeof__(value) hidden = (value);   \
        __asm__ volatile("" : "+r"(hidden));  \
        hidden;                               \
    })

// ENTER goes to a label by way of the switch. With a case for 255, the switch needs no check of its range.
enum { ENTER_FRAME = 234, ENTER_ERROR = 235, ENTER_UNWIND = 255 };
#define ENTER(where)                   \
    {                                  \
        opcode = OPAQUE((int)(where)); \
        goto dispatch_opcode;          \
    }

// NEXT moves past an instruction and its cache, `units` long in all, that changed the stack's height.
#define NEXT(units, height)        \
    {                              \
        next_instr += (units);     \
        stack_pointer += (height); \
        DISPATCH();                \
    }

#define SHORTCUT_LOAD_FAST { stack_pointer[0] = Py_NewRef(GETLOCAL(oparg)); NEXT(1, 1) }
#define SHORTCUT_LOAD_CONST { stack_pointer[0] = Py_NewRef(GETITEM(FRAME_CO_CONSTS, oparg)); NEXT(1, 1) }
#define SHORTCUT_LOAD_FAST_LOAD_FAST                                                             \
    {                                                                                            \
        PyObject *first = Py_NewRef(GETLOCAL(oparg >> 4)), *second = Py_NewRef(GETLOCAL(oparg & 15)); \
        stack_pointer[1] = second;                                                               \
        stack_pointer[0] = first;                                                                \
        NEXT(1, 2)                                                                               \
    }

// drop is Py_DECREF where that frees nothing but a number; it returns false, and does nothing, otherwise.
TRYOUT_INLINE bool drop(PyObject *object) {
    if (_Py_IsImmortal(object)) return true;
    if (Py_REFCNT(object) > 1) {
        object->ob_refcnt--;
        return true;
    }
    size_t class = tryout_class_of(object);
    if (class == 0 || !(PyLong_CheckExact(object) || PyFloat_CheckExact(object))) return false;
    tryout_give(object, class);
    return true;
}

#define SHORTCUT_STORE_FAST                                  \
    if (GETLOCAL(oparg) == NULL || drop(GETLOCAL(oparg))) {  \
        GETLOCAL(oparg) = stack_pointer[-1];                 \
        NEXT(1, -1)                                          \
    }

// list_slot finds list[index], counting from the end too, in a list that outlives the stack's reference to it.
TRYOUT_INLINE PyObject **list_slot(PyObject *list, PyObject *index) {
    if (!PyList_CheckExact(list) || Py_REFCNT(list) == 1) return NULL;
    if (!PyLong_CheckExact(index) || !_PyLong_IsCompact((PyLongObject *)index)) return NULL;
    Py_ssize_t at = _PyLong_CompactValue((PyLongObject *)index), size = PyList_GET_SIZE(list);
    if (at < 0) at += size;
    return (size_t)at < (size_t)size ? &((PyListObject *)list)->ob_item[at] : NULL;
}

#define SHORTCUT_BINARY_SUBSCR_LIST_INT                                           \
    {                                                                             \
        PyObject *list = stack_pointer[-2], *index = stack_pointer[-1];           \
        PyObject **slot = list_slot(list, index);                                 \
        if (slot != NULL) {                                                       \
            stack_pointer[-2] = Py_NewRef(*slot);                                 \
            _Py_DECREF_NO_DEALLOC(list);                                          \
            release_number(index);                                                \
            NEXT(2, -1)                                                           \
        }                                                                         \
    }

#define SHORTCUT_STORE_SUBSCR_LIST_INT                                            \
    {                                                                             \
        PyObject *list = stack_pointer[-2], *index = stack_pointer[-1];           \
        PyObject **slot = list_slot(list, index);                                 \
        if (slot != NULL && *slot != list && drop(*slot)) {                       \
            *slot = stack_pointer[-3];                                            \
            _Py_DECREF_NO_DEALLOC(list);                                          \
            release_number(index);                                                \
            NEXT(2, -3)                                                           \
        }                                                                         \
    }

// CPython's own also keep a history of the branch, for a second tier that is not built.
#define JUMP_IF(value) { if (stack_pointer[-1] == (value)) NEXT(2 + oparg, -1) NEXT(2, -1) }
#define SHORTCUT_POP_JUMP_IF_FALSE JUMP_IF(Py_False)
#define SHORTCUT_POP_JUMP_IF_TRUE JUMP_IF(Py_True)

#define LEFT stack_pointer[-2]
#define RIGHT stack_pointer[-1]
#define BOTH_FLOATS (PyFloat_CheckExact(LEFT) && PyFloat_CheckExact(RIGHT))

#define ARITHMETIC(expression)           \
    {                                    \
        PyObject *result = (expression); \
        if (result != NULL) {            \
            LEFT = result;               \
            NEXT(2, -1)                  \
        }                                \
    }
#define WORDS(operation) ARITHMETIC(word_arithmetic(operation, LEFT, RIGHT))
#define FLOATS(sign) if (BOTH_FLOATS) ARITHMETIC(float_result(PyFloat_AS_DOUBLE(LEFT) sign PyFloat_AS_DOUBLE(RIGHT), LEFT, RIGHT))
#define SHORTCUT_BINARY_OP_ADD_INT WORDS(NB_ADD)
#define SHORTCUT_BINARY_OP_SUBTRACT_INT WORDS(NB_SUBTRACT)
#define SHORTCUT_BINARY_OP_MULTIPLY_INT WORDS(NB_MULTIPLY)
#define SHORTCUT_BINARY_OP_ADD_FLOAT FLOATS(+)
#define SHORTCUT_BINARY_OP_SUBTRACT_FLOAT FLOATS(-)
#define SHORTCUT_BINARY_OP_MULTIPLY_FLOAT FLOATS(*)
// This one runs where the instruction's place is recorded and its cache passed, once it has had its chance to specialise.
#define SHORTCUT_GENERIC_ARITHMETIC                                         \
    if ((res = word_arithmetic(oparg, lhs, rhs)) != NULL || (res = float_arithmetic(oparg, lhs, rhs)) != NULL) { \
        LEFT = res;                                                         \
        NEXT(0, -1)                                                         \
    }

// A comparison takes the jump that follows it, unless that is being traced and so has another opcode.
#define COMPARE(value_of)                                                         \
    {                                                                             \
        PyObject *left = LEFT, *right = RIGHT;                                    \
        bool holds = COMPARISON_BIT(value_of(left), value_of(right)) & oparg;     \
        release_number(left);                                                     \
        release_number(right);                                                    \
        _Py_CODEUNIT jump = {.cache = next_instr[2].cache};                       \
        if (jump.op.code == (holds ? POP_JUMP_IF_TRUE : POP_JUMP_IF_FALSE)) NEXT(4 + jump.op.arg, -2) \
        if (jump.op.code == (holds ? POP_JUMP_IF_FALSE : POP_JUMP_IF_TRUE)) NEXT(4, -2) \
        LEFT = holds ? Py_True : Py_False;                                        \
        NEXT(2, -1)                                                               \
    }
#define SHORTCUT_COMPARE_OP_INT if (is_word(LEFT) && is_word(RIGHT)) COMPARE(word_value)
#define SHORTCUT_COMPARE_OP_FLOAT if (BOTH_FLOATS) COMPARE(PyFloat_AS_DOUBLE)

#define SHORTCUT_FOR_ITER_RANGE                                                       \
    {                                                                                 \
        _PyRangeIterObject *range = (_PyRangeIterObject *)stack_pointer[-1];          \
        PyObject *item;                                                               \
        if (Py_IS_TYPE(range, &PyRangeIter_Type) && range->len > 0 && (item = new_word(range->start)) != NULL) { \
            range->start = (unsigned long)range->start + range->step;                 \
            range->len--;                                                             \
            stack_pointer[0] = item;                                                  \
            NEXT(2, 1)                                                                \
        }                                                                             \
    }

// Students' programs often run at the top level, where variables live in a dict and CPython specialises nothing.
// A guess is the entry at which the name with that number was last found; it is checked before it is believed.
static uint16_t name_guesses[256];

TRYOUT_INLINE PyDictUnicodeEntry *guess_name(PyObject *namespace, PyObject *name, int number) {
    if (namespace == NULL || !PyDict_CheckExact(namespace)) return NULL;
    PyDictKeysObject *keys = ((PyDictObject *)namespace)->ma_keys;
    Py_ssize_t guess = name_guesses[number & 255];
    if (guess >= keys->dk_nentries || keys->dk_kind != DICT_KEYS_UNICODE) return NULL;
    PyDictUnicodeEntry *entry = &DK_UNICODE_ENTRIES(keys)[guess];
    return entry->me_key == name ? entry : NULL;
}

static void remember_name(PyObject *namespace, PyObject *name, int number) {
    if (namespace == NULL || !PyDict_CheckExact(namespace)) return;
    name_guesses[number & 255] = _PyDictKeys_StringLookup(((PyDictObject *)namespace)->ma_keys, name);
}

#define SHORTCUT_LOAD_NAME                                                                   \
    {                                                                                        \
        PyDictUnicodeEntry *entry = guess_name(LOCALS(), GETITEM(FRAME_CO_NAMES, oparg), oparg); \
        if (entry != NULL) {                                                                 \
            stack_pointer[0] = Py_NewRef(entry->me_value);                                   \
            NEXT(1, 1)                                                                       \
        }                                                                                    \
    }

// The dict must be one that nothing watches and that the collector already follows.
#define SHORTCUT_STORE_NAME                                                                  \
    {                                                                                        \
        PyObject *namespace = LOCALS(), *name = GETITEM(FRAME_CO_NAMES, oparg);              \
        PyDictUnicodeEntry *entry = guess_name(namespace, name, oparg);                      \
        if (entry == NULL) {                                                                 \
            remember_name(namespace, name, oparg);                                           \
        } else if (!(((PyDictObject *)namespace)->ma_version_tag & DICT_WATCHER_MASK) && _PyObject_GC_IS_TRACKED(namespace)) { \
            frame->instr_ptr = next_instr;                                                   \
            Py_SETREF(entry->me_value, stack_pointer[-1]);                                   \
            NEXT(1, -1)                                                                      \
        }                                                                                    \
    }

// A name that is found the long way is remembered, unless it is a builtin, which no guess will find.
#define SHORTCUT_NAME_FOUND if (v != NULL) remember_name(mod_or_class_dict, name, oparg);

#endif
