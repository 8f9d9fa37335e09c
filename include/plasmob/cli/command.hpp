#pragma once
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "plasmob/base/error.hpp"

namespace plasmob::cli {
/// An option or a positional argument. Subcommands describe themselves as plain data, from which the
/// parser, the help, the man page and the shell completion are all made.
struct Option {
    /// In CLI11's form: `-o,--output`, or `FILE` for a positional argument.
    std::string names;
    /// What the help calls the value: `FILE`, `DIR`, `N`. Empty for a flag.
    std::string value_name;
    std::string help;
    /// Where the value goes. The help shows what a number or a string holds beforehand as its default.
    std::variant<bool*, unsigned*, std::uint64_t*, double*, std::optional<float>*, std::string*,
                 std::vector<std::string>*>
        target;
    /// The only values allowed, unless empty.
    std::vector<std::string> choices = {};
    bool required = false;
    /// The range that a number must lie in.
    double minimum = std::numeric_limits<double>::lowest();
    double maximum = std::numeric_limits<double>::max();
};

struct Command {
    std::string name;
    /// One line.
    std::string summary;
    /// Command lines that show typical use.
    std::vector<std::string> examples;
    std::vector<Option> options;
    /// Owns the targets of `options`. Throws UsageError or UserError.
    std::function<void()> run;
};

/// Thrown by a subcommand that would otherwise wait for a keyboard: its help is printed.
class NoInput : public UsageError {
public:
    NoInput() : UsageError("no input: name a file, or pipe one in") {}
};

/// Parses the command line, runs the subcommand, prints any error and returns the exit code.
int run_program(int argc, char** argv);
}  // namespace plasmob::cli
