#include "plasmob/seq/find_word.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "seq/find_word.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
std::size_t first_place(SequenceView bases, SequenceView word, std::size_t from) {
    const hn::CappedTag<Base, 64> tag;
    const auto starts_at = [&](std::size_t place) {
        return std::ranges::equal(bases.subspan(place, word.size()), word);
    };
    for (; from + hn::Lanes(tag) + word.size() <= bases.size(); from += hn::Lanes(tag)) {
        auto differing = hn::Zero(tag);
        for (std::size_t i = 0; i < 8; ++i)
            differing = hn::Or(differing, hn::Xor(hn::LoadU(tag, &bases[from + i]), hn::Set(tag, word[i])));
        for (auto places = bits_of_mask(tag, hn::Eq(differing, hn::Zero(tag))); places != 0;
             places &= places - 1) {
            if (starts_at(from + std::countr_zero(places))) return from + std::countr_zero(places);
        }
    }
    const auto rest = bases.subspan(std::min(from, bases.size()));
    const void* found = memmem(rest.data(), rest.size(), word.data(), word.size());
    return found == nullptr ? bases.size() : static_cast<const Base*>(found) - bases.data();
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(first_place);

std::size_t find_word(SequenceView bases, SequenceView word, std::size_t from) {
    return HWY_DYNAMIC_DISPATCH(first_place)(bases, word, from);
}
}  // namespace plasmob
#endif
