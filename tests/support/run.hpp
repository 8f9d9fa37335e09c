#pragma once
#include <string>
#include <string_view>
#include <vector>

namespace plasmob::testing {
struct RunResult {
    /// 128 plus the signal's number if one ended it.
    int exit_code = 0;
    std::string out;
    std::string err;
};

/// Runs the built program to its end, with `input` piped to it.
RunResult run_plasmob(const std::vector<std::string>& arguments, std::string_view input = {});

/// Runs a bash script in `folder`, with pipefail set and the built program as $PLASMOB: for pipes and
/// signals.
RunResult run_script(const std::string& script, const std::string& folder);
}  // namespace plasmob::testing
