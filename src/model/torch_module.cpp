#include "plasmob/model/torch_module.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/auxv.h>

#include <cstdlib>

#include "plasmob/base/address_space.hpp"
#include "plasmob/base/error.hpp"
#include "plasmob/model/model_folder.hpp"

namespace plasmob {
namespace {
// OpenBLAS, under libtorch, takes a buffer on loading and one for each thread that calls it. When one does
// not fit under `ulimit -v`, it tries again for ever.
constexpr std::size_t blas_buffer_bytes = std::size_t{129} << 20;
/// The libraries of a CPU build, and that first buffer.
constexpr std::size_t loading_bytes = std::size_t{640} << 20;

void require_room(std::size_t bytes) {
    const auto limit = address_space_limit();
    if (!limit || address_space_has_room(bytes)) return;
    throw UserError(
        fmt::format("out of memory: libtorch needs {} MiB more, and `ulimit -v` allows {} MiB in all; allow "
                    "the job more, or use fewer threads, which take {} MiB each",
                    bytes >> 20, *limit >> 20, blas_buffer_bytes >> 20));
}

/// Takes the buffers now, while there is known to be room. OpenBLAS keeps those that are given back.
void reserve_blas_buffers(void* library, unsigned threads) {
    const auto take = reinterpret_cast<void* (*)(int)>(dlsym(library, "blas_memory_alloc"));
    const auto give_back = reinterpret_cast<void (*)(void*)>(dlsym(library, "blas_memory_free"));
    if (take == nullptr || give_back == nullptr) return;
    std::vector<void*> buffers(threads);
    require_room(threads * blas_buffer_bytes);
    for (void*& buffer : buffers) buffer = take(0);
    for (void* buffer : buffers) give_back(buffer);
}

const TorchModule& load() {
    const bool has_dynamic_loader = getauxval(AT_BASE) != 0;
    if (!has_dynamic_loader) {
        throw UserError(
            "training and --backend torch need libtorch, which this statically linked plasmob cannot load; "
            "build plasmob from source, or install its Debian packages");
    }
    // plasmob's threads share the work. OpenBLAS would otherwise take a buffer for every CPU of the machine.
    for (const char* name : {"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"}) setenv(name, "1", 1);
    const unsigned threads = ThreadPool::threads_in_program();
    const auto installed = program_folder().parent_path() / "lib/plasmob/plasmob_torch.so";
    for (const auto& path : {program_folder() / installed.filename(), installed}) {
        if (!std::filesystem::exists(path)) continue;
        require_room(loading_bytes + threads * blas_buffer_bytes);
        void* library = dlopen(path.c_str(), RTLD_LAZY);
        void* entry = library != nullptr ? dlsym(library, "plasmob_torch_module") : nullptr;
        if (entry == nullptr)
            throw UserError(fmt::format("training and --backend torch need libtorch: {}", dlerror()));
        if (address_space_limit()) reserve_blas_buffers(library, threads);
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
