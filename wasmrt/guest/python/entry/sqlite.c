// Under WASI, SQLite locks a database with a folder, which lets in one connection at a time, even to read.
// Its usual locking keeps the connections of one process apart by itself, and needs fcntl only against other processes.
#include "entry.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <stdarg.h>

// The numbers that SQLite gives these, since wasi-libc has none.
enum { GET_LOCK = 12, UNLOCKED = 2 };

static int uncontended_fcntl(int fd, int command, ...) {
    if (command == GET_LOCK) {
        va_list arguments;
        va_start(arguments, command);
        va_arg(arguments, struct flock *)->l_type = UNLOCKED;
        va_end(arguments);
    }
    return 0;
}

void share_databases(void) {
    sqlite3_vfs *usual = sqlite3_vfs_find("unix");
    usual->xSetSystemCall(usual, "fcntl", (sqlite3_syscall_ptr)uncontended_fcntl);
    sqlite3_vfs_register(usual, true);
}
