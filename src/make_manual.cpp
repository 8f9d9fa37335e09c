// A step of the build: writes the man page and the bash completion into the working folder.
#include "plasmob/cli/commands.hpp"
#include "plasmob/cli/manual.hpp"
#include "plasmob/io/output_file.hpp"

namespace {
void write(const std::string& path, std::string_view text) {
    plasmob::OutputFile file(path);
    file.write(text);
    file.commit();
}
}  // namespace

int main() {
    const auto commands = plasmob::cli::all_commands();
    write("plasmob.1", plasmob::cli::man_page(commands));
    write("plasmob.bash", plasmob::cli::bash_completion(commands));
}
