#include "plasmob/model/model_folder.hpp"

#include <fmt/core.h>
#include <sys/auxv.h>

#include "plasmob/base/error.hpp"

namespace plasmob {
namespace fs = std::filesystem;

fs::path program_folder() {
    std::error_code error;
    fs::path program = fs::read_symlink("/proc/self/exe", error);
    if (error) {
        // A chroot may have no /proc. The path that started the program holds, since it never changes folder.
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        const auto* started_as = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
        program = fs::canonical(started_as != nullptr ? started_as : "", error);
    }
    if (error) throw UserError(fmt::format("cannot find the program's own place: {}", error.message()));
    return program.parent_path();
}

fs::path model_folder(const fs::path& requested) {
    std::error_code ignored;
    if (!requested.empty()) {
        if (fs::is_directory(requested, ignored)) return requested;
        throw UserError(fmt::format(
            "{}: not a folder; --models takes the folder that `plasmob train -o` wrote", requested.string()));
    }
    const fs::path installed = program_folder().parent_path() / "share/plasmob/models";
    const fs::path in_checkout = program_folder().parent_path() / "models";
    for (const fs::path& folder : {installed, in_checkout}) {
        if (fs::is_directory(folder, ignored)) return folder;
    }
    throw UserError(
        fmt::format("no models in {} or {}; install plasmob again, or name a folder with --models",
                    installed.string(), in_checkout.string()));
}

fs::path model_path(const fs::path& folder, std::string_view kind) {
    return folder / fmt::format("{}.model", kind);
}

bool has_model(const fs::path& folder, std::string_view kind) {
    std::error_code ignored;
    return fs::symlink_status(model_path(folder, kind), ignored).type() != fs::file_type::not_found;
}

ModelFile open_model(const fs::path& folder, std::string_view kind) {
    return {model_path(folder, kind), kind};
}
}  // namespace plasmob
