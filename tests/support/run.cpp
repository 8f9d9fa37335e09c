#include "support/run.hpp"

#include <sys/wait.h>

#include <cstdlib>

#include "support/temp_folder.hpp"

namespace plasmob::testing {
namespace {
std::string shell_word(const std::string& text) {
    std::string word = "'";
    for (const char byte : text) word += byte == '\'' ? "'\\''" : std::string(1, byte);
    return word + "'";
}
}  // namespace

RunResult run_script(const std::string& script, const std::string& folder) {
    const TempFolder streams;
    const std::string command = "cd " + shell_word(folder) + " && PLASMOB=" + shell_word(PLASMOB_BINARY) +
                                " bash -o pipefail " + shell_word(streams.write("script", script)) +
                                " </dev/null >" + shell_word(streams.path("out")) + " 2>" +
                                shell_word(streams.path("err"));
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams.read("out"),
            streams.read("err")};
}

RunResult run_plasmob(const std::vector<std::string>& arguments, std::string_view input) {
    const TempFolder folder;
    std::string script = "\"$PLASMOB\"";
    for (const auto& argument : arguments) script += " " + shell_word(argument);
    return run_script(script + " < <(cat " + shell_word(folder.write("input", input)) + " 2>/dev/null)", ".");
}
}  // namespace plasmob::testing
