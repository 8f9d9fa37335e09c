#include "plasmob/io/plain_letters.hpp"

#include <array>
#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "io/plain_letters.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

/// The six letters differ in their low four bits, which index both tables.
struct Tables {
    alignas(16) std::array<std::uint8_t, 16> letters{};
    alignas(16) std::array<std::uint8_t, 16> bases{};
};

constexpr std::uint8_t lower_case_bit = 0x20;

constexpr Tables tables = [] {
    Tables made;
    for (const char letter : std::string_view("acgtun")) {
        made.letters[letter & 15] = letter;
        made.bases[letter & 15] = encode_base(letter);
    }
    return made;
}();

/// Encodes up to the first other byte, and returns how many came before it.
HWY_INLINE std::size_t encode_line(const std::uint8_t* text, std::size_t size, Base* out) {
    std::size_t done = 0;
#if HWY_TARGET != HWY_SCALAR
    const hn::ScalableTag<std::uint8_t> tag;
    const auto letters = hn::LoadDup128(tag, tables.letters.data());
    const auto bases = hn::LoadDup128(tag, tables.bases.data());
    for (; done + hn::Lanes(tag) <= size; done += hn::Lanes(tag)) {
        const auto bytes = hn::LoadU(tag, text + done);
        const auto index = hn::And(bytes, hn::Set(tag, 15));
        hn::StoreU(hn::TableLookupBytes(bases, index), tag, out + done);
        const auto plain =
            hn::Eq(hn::Or(bytes, hn::Set(tag, lower_case_bit)), hn::TableLookupBytes(letters, index));
        if (!hn::AllTrue(tag, plain)) return done + hn::FindFirstTrue(tag, hn::Not(plain));
    }
#endif
    for (; done < size && (text[done] | lower_case_bit) == tables.letters[text[done] & 15]; ++done) {
        out[done] = tables.bases[text[done] & 15];
    }
    return done;
}

PlainRun encode_lines(std::string_view text, Base* out) {
    PlainRun run;
    while (true) {
        const std::size_t count =
            encode_line(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), out + run.bases);
        run.bases += count;
        if (count == text.size() || text[count] != '\n') return run;
        ++run.line_ends;
        text.remove_prefix(count + 1);
    }
}
}  // namespace
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(encode_lines);

PlainRun encode_plain_letters(std::string_view text, Base* out) {
    return HWY_DYNAMIC_DISPATCH(encode_lines)(text, out);
}
}  // namespace plasmob
#endif
