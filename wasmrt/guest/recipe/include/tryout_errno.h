// WASI numbers its errors in its own way, and wasi-libc words them in its own way. C code keeps WASI's numbers;
// a guest translates wherever a number or a message reaches the program, which then sees what it would on Linux.
#ifndef TRYOUT_ERRNO_H
#define TRYOUT_ERRNO_H

#include <errno.h>

// X(name, Linux's number, glibc's message)
#define TRYOUT_ERRNOS(X) \
    X(EPERM, 1, "Operation not permitted") \
    X(ENOENT, 2, "No such file or directory") \
    X(ESRCH, 3, "No such process") \
    X(EINTR, 4, "Interrupted system call") \
    X(EIO, 5, "Input/output error") \
    X(ENXIO, 6, "No such device or address") \
    X(E2BIG, 7, "Argument list too long") \
    X(ENOEXEC, 8, "Exec format error") \
    X(EBADF, 9, "Bad file descriptor") \
    X(ECHILD, 10, "No child processes") \
    X(EAGAIN, 11, "Resource temporarily unavailable") \
    X(ENOMEM, 12, "Cannot allocate memory") \
    X(EACCES, 13, "Permission denied") \
    X(EFAULT, 14, "Bad address") \
    X(EBUSY, 16, "Device or resource busy") \
    X(EEXIST, 17, "File exists") \
    X(EXDEV, 18, "Invalid cross-device link") \
    X(ENODEV, 19, "No such device") \
    X(ENOTDIR, 20, "Not a directory") \
    X(EISDIR, 21, "Is a directory") \
    X(EINVAL, 22, "Invalid argument") \
    X(ENFILE, 23, "Too many open files in system") \
    X(EMFILE, 24, "Too many open files") \
    X(ENOTTY, 25, "Inappropriate ioctl for device") \
    X(ETXTBSY, 26, "Text file busy") \
    X(EFBIG, 27, "File too large") \
    X(ENOSPC, 28, "No space left on device") \
    X(ESPIPE, 29, "Illegal seek") \
    X(EROFS, 30, "Read-only file system") \
    X(EMLINK, 31, "Too many links") \
    X(EPIPE, 32, "Broken pipe") \
    X(EDOM, 33, "Numerical argument out of domain") \
    X(ERANGE, 34, "Numerical result out of range") \
    X(EDEADLK, 35, "Resource deadlock avoided") \
    X(ENAMETOOLONG, 36, "File name too long") \
    X(ENOLCK, 37, "No locks available") \
    X(ENOSYS, 38, "Function not implemented") \
    X(ENOTEMPTY, 39, "Directory not empty") \
    X(ELOOP, 40, "Too many levels of symbolic links") \
    X(ENOMSG, 42, "No message of desired type") \
    X(EIDRM, 43, "Identifier removed") \
    X(ENOLINK, 67, "Link has been severed") \
    X(EPROTO, 71, "Protocol error") \
    X(EMULTIHOP, 72, "Multihop attempted") \
    X(EBADMSG, 74, "Bad message") \
    X(EOVERFLOW, 75, "Value too large for defined data type") \
    X(EILSEQ, 84, "Invalid or incomplete multibyte or wide character") \
    X(ENOTSOCK, 88, "Socket operation on non-socket") \
    X(EDESTADDRREQ, 89, "Destination address required") \
    X(EMSGSIZE, 90, "Message too long") \
    X(EPROTOTYPE, 91, "Protocol wrong type for socket") \
    X(ENOPROTOOPT, 92, "Protocol not available") \
    X(EPROTONOSUPPORT, 93, "Protocol not supported") \
    X(ENOTSUP, 95, "Operation not supported") \
    X(EAFNOSUPPORT, 97, "Address family not supported by protocol") \
    X(EADDRINUSE, 98, "Address already in use") \
    X(EADDRNOTAVAIL, 99, "Cannot assign requested address") \
    X(ENETDOWN, 100, "Network is down") \
    X(ENETUNREACH, 101, "Network is unreachable") \
    X(ENETRESET, 102, "Network dropped connection on reset") \
    X(ECONNABORTED, 103, "Software caused connection abort") \
    X(ECONNRESET, 104, "Connection reset by peer") \
    X(ENOBUFS, 105, "No buffer space available") \
    X(EISCONN, 106, "Transport endpoint is already connected") \
    X(ENOTCONN, 107, "Transport endpoint is not connected") \
    X(ETIMEDOUT, 110, "Connection timed out") \
    X(ECONNREFUSED, 111, "Connection refused") \
    X(EHOSTUNREACH, 113, "No route to host") \
    X(EALREADY, 114, "Operation already in progress") \
    X(EINPROGRESS, 115, "Operation now in progress") \
    X(ESTALE, 116, "Stale file handle") \
    X(EDQUOT, 122, "Disk quota exceeded") \
    X(ECANCELED, 125, "Operation canceled") \
    X(EOWNERDEAD, 130, "Owner died") \
    X(ENOTRECOVERABLE, 131, "State not recoverable")

// tryout_linux_errno turns a value of errno into Linux's.
static inline int tryout_linux_errno(int wasi) {
    switch (wasi) {
#define X(name, number, message) case name: return number;
        TRYOUT_ERRNOS(X)
#undef X
    case ENOTCAPABLE: return tryout_linux_errno(EACCES);
    default: return wasi;
    }
}

// tryout_linux_strerror words one of Linux's numbers.
static inline const char *tryout_linux_strerror(int linux_errno) {
    switch (linux_errno) {
#define X(name, number, message) case number: return message;
        TRYOUT_ERRNOS(X)
#undef X
    case 0: return "Success";
    default: return "Unknown error";
    }
}

#endif
