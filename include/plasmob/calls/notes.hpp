#pragma once
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace plasmob {
/// Why a row is NA, or what to beware of.
enum class Note : std::uint8_t {
    // Found in the sequence.
    too_short,
    unknown_bases,
    no_signal,
    broken_relaxase,
    truncated_relaxase,
    code_4,
    long_gap,
    broken_frames,
    // Drawn from the answers.
    weak_relaxase,
    uncertain_origin,
    integrated_element,
    may_be_mobile,
    // Of bins.
    nothing_scored,
    some_chromosomal,
    some_viral_or_eukaryotic,
    relaxase_on_chromosomal,
    contigs_missing,
    // Of reconstructed plasmids.
    transfer_genes_elsewhere,
    without_links,
    without_depths,
    count
};

/// Tables hold these, so the text of a released note never changes.
[[nodiscard]] std::string_view text_of(Note note);

class Notes {
public:
    constexpr Notes() = default;
    constexpr Notes(std::initializer_list<Note> notes) {
        for (const Note note : notes) set(note);
    }
    /// From a `note` cell. Text that is no note is passed over.
    [[nodiscard]] static Notes parse(std::string_view cell);

    [[nodiscard]] constexpr bool has(Note note) const { return (bits_ & bit_of(note)) != 0; }
    [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
    constexpr void set(Note note, bool holds = true) {
        bits_ = holds ? bits_ | bit_of(note) : bits_ & ~bit_of(note);
    }
    constexpr void remove(Notes other) { bits_ &= ~other.bits_; }
    constexpr Notes& operator|=(Notes other) {
        bits_ |= other.bits_;
        return *this;
    }
    friend constexpr Notes operator&(Notes left, Notes right) {
        left.bits_ &= right.bits_;
        return left;
    }
    friend constexpr bool operator==(Notes, Notes) = default;

    /// With "; " between them.
    [[nodiscard]] std::string text() const;

private:
    static constexpr std::uint32_t bit_of(Note note) { return 1U << static_cast<unsigned>(note); }

    std::uint32_t bits_ = 0;
};

/// Each says that a relaxase could be there unseen.
inline constexpr Notes doubts_of_absence = {Note::weak_relaxase, Note::long_gap, Note::broken_frames};
/// Each says what is unusual about a relaxase that was found.
inline constexpr Notes relaxase_notes = {Note::broken_relaxase, Note::truncated_relaxase, Note::code_4};
}  // namespace plasmob
