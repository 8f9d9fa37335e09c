// Layout, little-endian: Header; a text directory of settings and arrays; zeros up to a multiple of 8; the
// XXH3 checksum of each block of the payload; zeros up to a block's start; the payload, arrays aligned to 64.
#include "plasmob/model/model_file.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <xxhash.h>
// Makes XXH3 use the widest vectors, where xxHash was built with that choice.
#if __has_include(<xxh_x86dispatch.h>) && defined(__x86_64__)
#include <xxh_x86dispatch.h>
#endif

#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <system_error>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/io/mapped_file.hpp"
#include "plasmob/io/model_magic.hpp"
#include "plasmob/io/output_file.hpp"

namespace plasmob {
namespace {
static_assert(std::endian::native == std::endian::little);
constexpr std::size_t longest_directory = 1 << 20;
constexpr std::uint64_t largest_payload = std::uint64_t{64} << 30;

constexpr std::size_t round_up(std::size_t size, std::size_t step) {
    return (size + step - 1) / step * step;
}

struct Header {
    std::array<char, 8> magic;
    std::uint32_t version;
    std::uint32_t directory_bytes;
    std::uint64_t payload_bytes;
    /// Of everything between the header and the payload, seeded with the two sizes.
    std::uint64_t checksum;

    [[nodiscard]] std::size_t blocks() const {
        return round_up(payload_bytes, model_block_bytes) / model_block_bytes;
    }
    [[nodiscard]] std::size_t sums_offset() const { return round_up(sizeof(Header) + directory_bytes, 8); }
    [[nodiscard]] std::size_t payload_offset() const {
        return round_up(sums_offset() + 8 * blocks(), model_block_bytes);
    }
    [[nodiscard]] std::uint64_t checksum_of(std::string_view file) const {
        return XXH3_64bits_withSeed(&file[sizeof(Header)], payload_offset() - sizeof(Header),
                                    payload_bytes << 24 ^ directory_bytes);
    }
};

std::uint64_t block_checksum(std::string_view payload, std::size_t block) {
    const auto bytes = payload.substr(block * model_block_bytes, model_block_bytes);
    return XXH3_64bits(bytes.data(), bytes.size());
}
}  // namespace

void ModelWriter::set(std::string_view name, std::string_view value) {
    settings_[std::string(name)] = value;
}

void ModelWriter::set(std::string_view name, double value) {
    set(name, fmt::format("{}", value));
}

void ModelWriter::add_bytes(std::string_view name, std::span<const std::byte> bytes) {
    payload_.resize(round_up(payload_.size(), 64));
    array_lines_ += fmt::format("array\t{}\t{}\t{}\n", name, payload_.size(), bytes.size());
    payload_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

std::string ModelWriter::head() const {
    std::string directory;
    for (const auto& [name, value] : settings_) directory += fmt::format("setting\t{}\t{}\n", name, value);
    directory += array_lines_;

    Header header{model_magic, model_format_version, static_cast<std::uint32_t>(directory.size()),
                  payload_.size(), 0};
    std::string file(header.payload_offset(), '\0');
    directory.copy(&file[sizeof header], directory.size());
    for (std::size_t block = 0; block < header.blocks(); ++block) {
        const std::uint64_t sum = block_checksum(payload_, block);
        std::memcpy(&file[header.sums_offset() + 8 * block], &sum, sizeof sum);
    }
    header.checksum = header.checksum_of(file);
    std::memcpy(file.data(), &header, sizeof header);
    return file;
}

std::string ModelWriter::bytes() const {
    return head() + payload_;
}

void ModelWriter::write(const std::filesystem::path& path) const {
    OutputFile file(path.string());
    file.write(head());
    file.write(payload_);
    file.commit();
}

struct ModelFile::Content {
    std::string name;
    std::string_view file;
    Header header{};
    std::string_view payload;
    ModelSettings settings;
    std::map<std::string_view, std::string_view> arrays;
    std::vector<std::atomic<bool>> checked;
    /// Without it, `file` is a mapping of this object's own.
    std::optional<MappedFile> on_disk;

    Content() = default;
    Content(const Content&) = delete;
    Content& operator=(const Content&) = delete;
    ~Content() {
        if (!on_disk && !file.empty()) munmap(const_cast<char*>(file.data()), file.size());
    }
};

ModelFile::ModelFile(const std::filesystem::path& path, std::string_view kind)
    : content_(std::make_shared<Content>()) {
    content_->name = path.string();
    try {
        content_->file = content_->on_disk.emplace(path).bytes();
    } catch (const std::system_error& error) {
        throw UserError(fmt::format("{}: cannot open the model: {}; `plasmob train` makes models",
                                    content_->name, error.code().message()));
    }
    parse(kind);
}

ModelFile::ModelFile(const ModelWriter& writer) : content_(std::make_shared<Content>()) {
    const std::string bytes = writer.bytes();
    void* mapping = mmap(nullptr, bytes.size(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) throw std::bad_alloc();
    bytes.copy(static_cast<char*>(mapping), bytes.size());
    content_->name = "model in memory";
    content_->file = {static_cast<const char*>(mapping), bytes.size()};
    parse("");
}

void ModelFile::parse(std::string_view kind) {
    Content& content = *content_;
    Header& header = content.header;
    if (content.file.size() >= sizeof header) std::memcpy(&header, content.file.data(), sizeof header);
    if (header.magic != model_magic)
        throw UserError(fmt::format("{}: not a plasmob model file", content.name));
    if (header.version != model_format_version) {
        throw UserError(
            fmt::format("{}: model format version {}, but this plasmob reads version {}; upgrade plasmob",
                        content.name, header.version, model_format_version));
    }
    require(header.directory_bytes <= longest_directory && header.payload_bytes <= largest_payload,
            "its header gives sizes past the limits of 1 MiB of settings and 64 GiB of data");
    const std::size_t expected_size = header.payload_offset() + header.payload_bytes;
    if (content.file.size() != expected_size)
        fail(fmt::format("{} bytes, not {}", content.file.size(), expected_size));
    require(header.checksum == header.checksum_of(content.file), "wrong checksum of the header");

    content.payload = content.file.substr(header.payload_offset());
    for (const auto line : split(content.file.substr(sizeof header, header.directory_bytes), '\n')) {
        const auto cells = split(line, '\t');
        if (cells[0] == "setting" && cells.size() == 3) content.settings.emplace(cells[1], cells[2]);
        if (cells[0] != "array" || cells.size() != 4) continue;
        const auto offset = parse_number<std::size_t>(cells[2]).value_or(SIZE_MAX);
        const auto size = parse_number<std::size_t>(cells[3]).value_or(SIZE_MAX);
        require(
            offset % 64 == 0 && offset <= content.payload.size() && size <= content.payload.size() - offset,
            "an array lies outside the file");
        content.arrays.emplace(cells[1], content.payload.substr(offset, size));
    }
    if (!kind.empty() && text("kind") != kind) {
        throw UserError(
            fmt::format("{}: a '{}' model, where a '{}' model is needed", content.name, text("kind"), kind));
    }
    content.checked = std::vector<std::atomic<bool>>(header.blocks());
    checked_ = content.checked.data();
    payload_ = reinterpret_cast<const std::byte*>(content.payload.data());
}

const ModelSettings& ModelFile::settings() const {
    return content_->settings;
}

std::string_view ModelFile::text(std::string_view name) const {
    const auto found = content_->settings.find(name);
    if (found == content_->settings.end()) fail(fmt::format("no setting '{}'", name));
    return found->second;
}

double ModelFile::number(std::string_view name, double least, double most) const {
    const auto value = parse_number<double>(text(name));
    if (value && *value >= least && *value <= most) return *value;
    fail(fmt::format("'{}' is {}, not from {} to {}", name, text(name), least, most));
}

std::string ModelFile::checksum() const {
    return fmt::format("{:016x}", content_->header.checksum);
}

std::span<const std::byte> ModelFile::find_array(std::string_view name, std::size_t element_size,
                                                 std::size_t count) const {
    const auto found = content_->arrays.find(name);
    if (found == content_->arrays.end()) fail(fmt::format("no array '{}'", name));
    const std::size_t size = found->second.size();
    if (size % element_size != 0 || (count != std::dynamic_extent && size / element_size != count)) {
        fail(fmt::format("array '{}' has the wrong size", name));
    }
    return std::as_bytes(std::span(found->second));
}

void ModelFile::check(std::span<const std::byte> part) const {
    for (std::size_t offset = 0; offset < part.size(); offset += model_block_bytes)
        check_element(&part[offset]);
    if (!part.empty()) check_element(&part.back());
}

void ModelFile::check_all() const {
    check(std::as_bytes(std::span(content_->payload)));
}

void ModelFile::check_block(std::size_t block) const {
    std::uint64_t expected = 0;
    std::memcpy(&expected, &content_->file[content_->header.sums_offset() + 8 * block], sizeof expected);
    if (block_checksum(content_->payload, block) != expected)
        fail(fmt::format("wrong checksum of block {}", block));
    checked_[block].store(true, std::memory_order_relaxed);
}

void ModelFile::fail(std::string_view fault) const {
    throw UserError(
        fmt::format("{}: the model is damaged ({}); copy or train it again", content_->name, fault));
}
}  // namespace plasmob
