#include "plasmob/base/address_space.hpp"

#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>

namespace plasmob {
namespace {
constexpr std::size_t mebibyte = std::size_t{1} << 20;
/// glibc's own size when `ulimit -s` gives none; it is otherwise 8 MiB, or whatever the site has set.
constexpr std::size_t stack_bytes = 2 * mebibyte;
/// Each further heap reserves 64 MiB, so this leaves them a sixteenth of the limit.
constexpr std::size_t limit_per_heap = 1024 * mebibyte;
/// A scoring thread uses about 25 MB; the rest is for the models and long records.
constexpr std::size_t limit_per_thread = 128 * mebibyte;
}  // namespace

std::optional<std::size_t> address_space_limit() {
    rlimit limit{};
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return std::nullopt;
    return limit.rlim_cur;
}

bool address_space_has_room(std::size_t bytes) {
    void* const trial = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return trial != MAP_FAILED && munmap(trial, bytes) == 0;
}

void limit_thread_reservations() {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
    if (const auto limit = address_space_limit())
        mallopt(M_ARENA_MAX, static_cast<int>(std::min<std::size_t>(1 + *limit / limit_per_heap, 1024)));
}

unsigned threads_that_fit(unsigned wanted) {
    const auto limit = address_space_limit();
    if (!limit) return wanted;
    return std::min<std::size_t>(wanted, std::max<std::size_t>(1, *limit / limit_per_thread));
}
}  // namespace plasmob
