#include "plasmob/io/byte_source.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <htslib/hfile.h>
#include <htslib/hts_log.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <new>
#include <vector>

#include "plasmob/base/error.hpp"
#include "plasmob/io/decompressor.hpp"
#include "plasmob/io/paths.hpp"

namespace plasmob {
namespace {
struct CloseFile {
    void operator()(hFILE* file) const { hclose_abruptly(file); }
};
using File = std::unique_ptr<hFILE, CloseFile>;

[[noreturn]] void fail_damaged(const std::string& path, std::string_view format, std::string_view state) {
    throw UserError(fmt::format("{}: the {} data is {}; copy or download the file again", input_name(path),
                                format, state));
}

class PlainSource final : public ByteSource {
public:
    PlainSource(File file, std::string path) : file_(std::move(file)), path_(std::move(path)) {}

    std::size_t read(std::span<char> buffer) override {
        const ssize_t count = hread(file_.get(), buffer.data(), buffer.size());
        if (count < 0) fail_to_read(path_, errno);
        return count;
    }

    [[nodiscard]] std::uint64_t position() const override { return htell(file_.get()); }

private:
    File file_;
    std::string path_;
};

class DecompressedSource final : public ByteSource {
public:
    DecompressedSource(File file, const std::string& path, std::unique_ptr<Decompressor> decompressor)
        : stored_(std::move(file), path), path_(path), decompressor_(std::move(decompressor)) {}

    std::size_t read(std::span<char> buffer) override {
        std::span<char> output = buffer;
        while (output.size() == buffer.size()) {
            if (input_.empty()) input_ = std::span(storage_).first(stored_.read(storage_));
            const bool at_end = input_.empty();
            if (at_end && status_ == Decompressor::Status::ended) break;
            status_ = decompressor_->step(input_, output);
            if (status_ == Decompressor::Status::damaged)
                fail_damaged(path_, decompressor_->format(), "damaged");
            if (status_ == Decompressor::Status::running && at_end && output.size() == buffer.size()) {
                // Other programs take BGZF without its end marker, so say why this one does not.
                const bool is_bgzf = decompressor_->format() == "BGZF";
                fail_damaged(path_, decompressor_->format(),
                             is_bgzf ? "cut short (its end marker is missing)" : "cut short");
            }
        }
        return buffer.size() - output.size();
    }

    [[nodiscard]] std::uint64_t position() const override { return stored_.position(); }

private:
    PlainSource stored_;
    std::string path_;
    std::unique_ptr<Decompressor> decompressor_;
    Decompressor::Status status_ = Decompressor::Status::running;
    std::vector<char> storage_ = std::vector<char>(std::size_t{1} << 16);
    std::span<char> input_;
};

File open_file(const std::string& path) {
    // hopen would follow URLs.
    const int descriptor = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) fail_to_read(path, errno);
    File file(hdopen(descriptor, "r"));
    if (!file) {
        close(descriptor);
        throw std::bad_alloc();
    }
    return file;
}
}  // namespace

std::unique_ptr<ByteSource> open_bytes(const std::string& path) {
    [[maybe_unused]] static const bool silenced = (hts_set_log_level(HTS_LOG_OFF), true);
    File file = open_file(path);
    std::array<char, 6> magic{};
    const ssize_t count = hpeek(file.get(), magic.data(), magic.size());
    if (count < 0) fail_to_read(path, errno);
    const std::string_view start(magic.data(), count);
    if (auto decompressor = decompressor_for(start)) {
        return std::make_unique<DecompressedSource>(std::move(file), path, std::move(decompressor));
    }
    return std::make_unique<PlainSource>(std::move(file), path);
}
}  // namespace plasmob
