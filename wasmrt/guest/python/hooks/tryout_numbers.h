// Arithmetic on ints of up to 60 bits and on floats, without a call. It serves the shortcuts of the interpreter loop.
#ifndef TRYOUT_NUMBERS_H
#define TRYOUT_NUMBERS_H

#include <stdbool.h>

#include "opcode.h"
#include "pycore_long.h"

// is_word reports whether the object is an int of at most two digits.
TRYOUT_INLINE bool is_word(PyObject *object) {
    return PyLong_CheckExact(object) && ((PyLongObject *)object)->long_value.lv_tag < (3 << NON_SIZE_BITS);
}

TRYOUT_INLINE int64_t word_value(PyObject *object) {
    _PyLongValue *value = &((PyLongObject *)object)->long_value;
    uintptr_t tag = value->lv_tag;
    int64_t magnitude = value->ob_digit[0];
    if (tag >= (2 << NON_SIZE_BITS)) magnitude |= (int64_t)value->ob_digit[1] << PyLong_SHIFT;
    return magnitude * (1 - (int64_t)(tag & SIGN_MASK));
}

// word_comparison applies Py_LT or one of its kin.
TRYOUT_INLINE bool word_comparison(int64_t a, int64_t b, int comparison) {
    enum {
        LESS = 1 << Py_LT | 1 << Py_LE | 1 << Py_NE,
        EQUAL = 1 << Py_LE | 1 << Py_EQ | 1 << Py_GE,
        GREATER = 1 << Py_NE | 1 << Py_GT | 1 << Py_GE,
    };
    return (a < b ? LESS : a == b ? EQUAL : GREATER) >> comparison & 1;
}

// new_word returns NULL, and raises nothing, when no block is at hand.
TRYOUT_INLINE PyObject *new_word(int64_t value) {
    if ((uint64_t)(value + _PY_NSMALLNEGINTS) < _PY_NSMALLNEGINTS + _PY_NSMALLPOSINTS) {
        return (PyObject *)&_PyLong_SMALL_INTS[_PY_NSMALLNEGINTS + value];
    }
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    uintptr_t digits = 1;
    PyLongObject *result;
    if (magnitude <= PyLong_MASK) {
        if ((result = tryout_take(sizeof *result)) == NULL) return NULL;
    } else {
        if ((result = tryout_take(sizeof *result + 2 * sizeof(digit))) == NULL) return NULL;
        digit *all = result->long_value.ob_digit;
        all[2] = magnitude >> 2 * PyLong_SHIFT;
        all[1] = magnitude >> PyLong_SHIFT & PyLong_MASK;
        digits = all[2] != 0 ? 3 : 2;
    }
    result->long_value.ob_digit[0] = magnitude & PyLong_MASK;
    result->long_value.lv_tag = digits << NON_SIZE_BITS | (value < 0 ? SIGN_NEGATIVE : 0);
    result->ob_base = (PyObject){.ob_refcnt = 1, .ob_type = &PyLong_Type};
    return (PyObject *)result;
}

// release_number drops a reference to an exact int or float.
TRYOUT_INLINE void release_number(PyObject *number) {
    if (_Py_IsImmortal(number) || --number->ob_refcnt != 0) return;
    tryout_free(number);
}

TRYOUT_INLINE int magnitude_bits(int64_t value) {
    return 64 - __builtin_clzll((value < 0 ? -value : value) | 1);
}

// word_operation returns false for what is not plain: an overflow, an error, a result that is no int.
TRYOUT_INLINE bool word_operation(int operation, int64_t a, int64_t b, int64_t *result) {
    switch (operation) {
    case NB_ADD: case NB_INPLACE_ADD: *result = a + b; return true;
    case NB_SUBTRACT: case NB_INPLACE_SUBTRACT: *result = a - b; return true;
    case NB_AND: case NB_INPLACE_AND: *result = a & b; return true;
    case NB_OR: case NB_INPLACE_OR: *result = a | b; return true;
    case NB_XOR: case NB_INPLACE_XOR: *result = a ^ b; return true;
    case NB_MULTIPLY: case NB_INPLACE_MULTIPLY:
        *result = (uint64_t)a * (uint64_t)b;
        return magnitude_bits(a) + magnitude_bits(b) <= 63;
    case NB_REMAINDER: case NB_INPLACE_REMAINDER:
        if (b <= 0) return false;
        *result = a % b + (a % b < 0 ? b : 0);
        return true;
    case NB_FLOOR_DIVIDE: case NB_INPLACE_FLOOR_DIVIDE:
        if (b <= 0) return false;
        *result = (a < 0 ? a - (b - 1) : a) / b;
        return true;
    case NB_RSHIFT: case NB_INPLACE_RSHIFT:
        if ((uint64_t)b > 63) return false;
        *result = a >> b;
        return true;
    case NB_LSHIFT: case NB_INPLACE_LSHIFT:
        if (b < 0 || magnitude_bits(a) + b > 63) return false;
        *result = (uint64_t)a << b;
        return true;
    default: return false;
    }
}

// word_arithmetic uses up both operands if it returns a result.
TRYOUT_INLINE PyObject *word_arithmetic(int operation, PyObject *left, PyObject *right) {
    int64_t value;
    if (!is_word(left) || !is_word(right) || !word_operation(operation, word_value(left), word_value(right), &value)) {
        return NULL;
    }
    PyObject *result = new_word(value);
    if (result != NULL) {
        release_number(left);
        release_number(right);
    }
    return result;
}

// as_double reads a float, or an int that a double holds exactly.
TRYOUT_INLINE bool as_double(PyObject *object, double *value) {
    if (PyFloat_CheckExact(object)) {
        *value = PyFloat_AS_DOUBLE(object);
        return true;
    }
    if (!PyLong_CheckExact(object) || !_PyLong_IsCompact((PyLongObject *)object)) return false;
    *value = _PyLong_CompactValue((PyLongObject *)object);
    return true;
}

// refill_float puts value in a float that nothing else holds, and reports whether the operand was one.
TRYOUT_INLINE bool refill_float(PyObject *operand, double value) {
    if (Py_REFCNT(operand) != 1 || !PyFloat_CheckExact(operand)) return false;
    ((PyFloatObject *)operand)->ob_fval = value;
    return true;
}

// float_result uses up both operands if it returns a result.
TRYOUT_INLINE PyObject *float_result(double value, PyObject *left, PyObject *right) {
    if (refill_float(left, value)) {
        release_number(right);
        return left;
    }
    PyFloatObject *result = (PyFloatObject *)right;
    if (!refill_float(right, value)) {
        if ((result = tryout_take(sizeof *result)) == NULL) return NULL;
        result->ob_fval = value; // the farthest field first, so that one check of bounds covers all
        result->ob_base = (PyObject){.ob_refcnt = 1, .ob_type = &PyFloat_Type};
        release_number(right);
    }
    release_number(left);
    return (PyObject *)result;
}

// float_arithmetic is word_arithmetic for true division, and for a float with an int.
TRYOUT_INLINE PyObject *float_arithmetic(int operation, PyObject *left, PyObject *right) {
    double a, b, value;
    if (!as_double(left, &a) || !as_double(right, &b)) return NULL;
    bool divides = operation == NB_TRUE_DIVIDE || operation == NB_INPLACE_TRUE_DIVIDE;
    if (divides ? b == 0 : PyLong_CheckExact(left) && PyLong_CheckExact(right)) return NULL;
    switch (operation) {
    case NB_ADD: case NB_INPLACE_ADD: value = a + b; break;
    case NB_SUBTRACT: case NB_INPLACE_SUBTRACT: value = a - b; break;
    case NB_MULTIPLY: case NB_INPLACE_MULTIPLY: value = a * b; break;
    case NB_TRUE_DIVIDE: case NB_INPLACE_TRUE_DIVIDE: value = a / b; break;
    default: return NULL;
    }
    return float_result(value, left, right);
}

#endif
