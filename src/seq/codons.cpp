#include "plasmob/seq/codons.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "seq/codons.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
// A plain loop, which the compiler vectorises for each target.
void read_frame(const Base* HWY_RESTRICT bases, std::size_t count, Codon* HWY_RESTRICT forward,
                Codon* HWY_RESTRICT reverse) {
    for (std::size_t i = 0; i < count; ++i) {
        const Base first = bases[3 * i];
        const Base second = bases[3 * i + 1];
        const Base third = bases[3 * i + 2];
        forward[i] = make_codon(first, second, third);
        reverse[i] = make_codon(third ^ 3, second ^ 3, first ^ 3);
    }
    std::reverse(reverse, reverse + count);
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(read_frame);

void SixFrames::assign(SequenceView bases) {
    for (std::size_t offset = 0; offset < 3; ++offset) {
        const std::size_t length = bases.size() > offset ? (bases.size() - offset) / 3 : 0;
        // The reverse frame that reads the same triplets.
        const std::size_t opposite = 3 + (bases.size() + 3 - offset) % 3;
        frames_[offset].resize(length);
        frames_[opposite].resize(length);
        if (length == 0) continue;
        HWY_DYNAMIC_DISPATCH(read_frame)
        (&bases[offset], length, frames_[offset].data(), frames_[opposite].data());
    }
}
}  // namespace plasmob
#endif
