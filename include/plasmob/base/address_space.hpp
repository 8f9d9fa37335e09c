#pragma once
#include <cstddef>
#include <optional>

/// Schedulers limit a job with `ulimit -v`, which counts what is reserved as well as what is used.
namespace plasmob {
/// In bytes; nothing when there is no limit.
[[nodiscard]] std::optional<std::size_t> address_space_limit();

/// Whether so many more bytes would fit under the limit now.
[[nodiscard]] bool address_space_has_room(std::size_t bytes);

/// Makes threads reserve little for their stacks and heaps. Call it before any thread starts.
void limit_thread_reservations();

/// `wanted`, or as many threads as the limit leaves room to work for.
[[nodiscard]] unsigned threads_that_fit(unsigned wanted);
}  // namespace plasmob
