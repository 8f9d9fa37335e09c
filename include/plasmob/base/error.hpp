#pragma once
#include <stdexcept>

namespace plasmob {
/// Bad input or failed I/O. The message names the file, the cause and the fix; the program exits 1.
/// A broken invariant is std::logic_error instead, and exits 70.
class UserError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A command line that makes no sense; the program exits 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};
}  // namespace plasmob
