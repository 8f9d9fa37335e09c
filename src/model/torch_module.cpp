#include "plasmob/model/torch_module.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "plasmob/base/error.hpp"
#include "plasmob/model/model_folder.hpp"

namespace plasmob {
namespace {
const TorchModule& load() {
    const auto installed = program_folder().parent_path() / "lib/plasmob/plasmob_torch.so";
    for (const auto& path : {program_folder() / installed.filename(), installed}) {
        if (!std::filesystem::exists(path)) continue;
        void* library = dlopen(path.c_str(), RTLD_LAZY);
        void* entry = library != nullptr ? dlsym(library, "plasmob_torch_module") : nullptr;
        if (entry == nullptr)
            throw UserError(fmt::format("training and --backend torch need libtorch: {}", dlerror()));
        return *reinterpret_cast<const TorchModule* (*)()>(entry)();
    }
    throw UserError(fmt::format(
        "training and --backend torch need libtorch, and this plasmob was built without it (there is no "
        "{}); build it with -DPLASMOB_TORCH=ON",
        installed.string()));
}
}  // namespace

const TorchModule& torch_module() {
    static const TorchModule& loaded = load();
    return loaded;
}
}  // namespace plasmob
