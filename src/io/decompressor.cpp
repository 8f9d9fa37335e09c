#include "plasmob/io/decompressor.hpp"

#include <bzlib.h>
#include <isa-l/igzip_lib.h>
#include <lzma.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <array>
#include <cstdint>
#include <new>

namespace plasmob {
namespace {
/// Passes the zeros that may pad a file after a stream. False when nothing else is left.
bool pass_padding(std::span<char>& input) {
    while (!input.empty() && input.front() == 0) input = input.subspan(1);
    return !input.empty();
}

/// ISA-L inflates several times as fast as zlib, which would hold back all but the first few threads.
class Gzip final : public Decompressor {
public:
    Status step(std::span<char>& input, std::span<char>& output) override {
        if (place_ == Place::between_members) {
            if (!pass_padding(input)) return status_between_members();
            start_member();
        }
        state_.next_in = reinterpret_cast<std::uint8_t*>(input.data());
        state_.avail_in = input.size();
        state_.next_out = reinterpret_cast<std::uint8_t*>(output.data());
        state_.avail_out = output.size();
        // isal_inflate would read the header too, but forgets the start of one that comes in two pieces.
        const int result =
            place_ == Place::header ? isal_read_gzip_header(&state_, &header_) : isal_inflate(&state_);
        // After an error, avail_in may have run below zero.
        if (result != ISAL_DECOMP_OK && result != ISAL_END_INPUT) return Status::damaged;
        has_content_ |= state_.avail_out < output.size();
        input = input.last(state_.avail_in);
        output = output.last(state_.avail_out);
        if (result == ISAL_END_INPUT) return Status::running;
        if (place_ == Place::header) state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
        place_ = state_.block_state == ISAL_BLOCK_FINISH ? Place::between_members : Place::data;
        return place_ == Place::data ? Status::running : status_between_members();
    }

    [[nodiscard]] std::string_view format() const override { return is_bgzf() ? "BGZF" : "gzip"; }

private:
    enum class Place { between_members, header, data };

    void start_member() {
        isal_inflate_init(&state_);
        isal_gzip_header_init(&header_);
        header_.extra = extra_.data();
        header_.extra_buf_len = extra_.size();
        has_content_ = false;
        place_ = Place::header;
    }

    [[nodiscard]] bool is_bgzf() const {
        return header_.extra_len >= 2 && extra_[0] == 'B' && extra_[1] == 'C';
    }

    /// BGZF ends in an empty member, so that a file cut between two others is known.
    [[nodiscard]] Status status_between_members() const {
        return is_bgzf() && has_content_ ? Status::running : Status::ended;
    }

    inflate_state state_{};
    isal_gzip_header header_{};
    std::array<std::uint8_t, UINT16_MAX> extra_{};
    Place place_ = Place::between_members;
    bool has_content_ = false;
};

class Bzip2 final : public Decompressor {
public:
    ~Bzip2() override { BZ2_bzDecompressEnd(&stream_); }

    Status step(std::span<char>& input, std::span<char>& output) override {
        if (stream_.state == nullptr && BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK) throw std::bad_alloc();
        stream_.next_in = input.data();
        stream_.avail_in = input.size();
        stream_.next_out = output.data();
        stream_.avail_out = output.size();
        const int result = BZ2_bzDecompress(&stream_);
        input = input.last(stream_.avail_in);
        output = output.last(stream_.avail_out);
        if (result == BZ_MEM_ERROR) throw std::bad_alloc();
        if (result != BZ_STREAM_END) return result == BZ_OK ? Status::running : Status::damaged;
        BZ2_bzDecompressEnd(&stream_);
        return Status::ended;
    }

    [[nodiscard]] std::string_view format() const override { return "bzip2"; }

private:
    bz_stream stream_{};
};

class Xz final : public Decompressor {
public:
    ~Xz() override { lzma_end(&stream_); }

    Status step(std::span<char>& input, std::span<char>& output) override {
        if (!started_) {
            if (!pass_padding(input)) return Status::ended;
            if (lzma_stream_decoder(&stream_, UINT64_MAX, 0) != LZMA_OK) throw std::bad_alloc();
        }
        stream_.next_in = reinterpret_cast<const std::uint8_t*>(input.data());
        stream_.avail_in = input.size();
        stream_.next_out = reinterpret_cast<std::uint8_t*>(output.data());
        stream_.avail_out = output.size();
        const lzma_ret result = lzma_code(&stream_, LZMA_RUN);
        input = input.last(stream_.avail_in);
        output = output.last(stream_.avail_out);
        started_ = result != LZMA_STREAM_END;
        if (result == LZMA_MEM_ERROR) throw std::bad_alloc();
        if (result == LZMA_STREAM_END) return Status::ended;
        return result == LZMA_OK || result == LZMA_BUF_ERROR ? Status::running : Status::damaged;
    }

    [[nodiscard]] std::string_view format() const override { return "xz"; }

private:
    lzma_stream stream_{};
    bool started_ = false;
};

class Zstd final : public Decompressor {
public:
    Zstd() : context_(ZSTD_createDCtx()) {
        if (context_ == nullptr) throw std::bad_alloc();
        // Genome collections are often packed with --long=31, which the default limit refuses.
        ZSTD_DCtx_setParameter(context_, ZSTD_d_windowLogMax,
                               ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    }
    ~Zstd() override { ZSTD_freeDCtx(context_); }

    Status step(std::span<char>& input, std::span<char>& output) override {
        ZSTD_inBuffer from{input.data(), input.size(), 0};
        ZSTD_outBuffer to{output.data(), output.size(), 0};
        const std::size_t result = ZSTD_decompressStream(context_, &to, &from);
        input = input.subspan(from.pos);
        output = output.subspan(to.pos);
        if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
        if (ZSTD_isError(result) != 0) return Status::damaged;
        return result == 0 ? Status::ended : Status::running;
    }

    [[nodiscard]] std::string_view format() const override { return "zstd"; }

private:
    ZSTD_DCtx* context_;
};
}  // namespace

std::unique_ptr<Decompressor> decompressor_for(std::string_view start) {
    if (start.starts_with('\x1F')) return std::make_unique<Gzip>();
    if (start.starts_with("BZh")) return std::make_unique<Bzip2>();
    if (start.starts_with("\xFD\x37")) return std::make_unique<Xz>();
    // Any of zstd's sixteen skippable frames may come first, as in the files of pzstd.
    const bool skippable =
        start.size() >= 4 && (start[0] & 0xF0) == 0x50 && start.substr(1, 3) == "\x2A\x4D\x18";
    if (start.starts_with("\x28\xB5") || skippable) return std::make_unique<Zstd>();
    return nullptr;
}
}  // namespace plasmob
