// wasi-libc passes off the time since start-up as CPU time, and start-up was before the snapshot.
#include "entry.h"

#include <sys/times.h>

clock_t __wrap_clock(void) {
    _Static_assert(CLOCKS_PER_SEC == 1000000000, "WASI counts nanoseconds");
    __wasi_timestamp_t used;
    return __wasi_clock_time_get(__WASI_CLOCKID_PROCESS_CPUTIME_ID, 1, &used) == 0 ? (clock_t)used : -1;
}

clock_t __wrap_times(struct tms *times) {
    *times = (struct tms){.tms_utime = __wrap_clock()};
    __wasi_timestamp_t now;
    return __wasi_clock_time_get(__WASI_CLOCKID_MONOTONIC, 1, &now) == 0 ? (clock_t)now : -1;
}
