#include "plasmob/io/foreign_formats.hpp"

#include <array>
#include <span>

namespace plasmob {
namespace {
struct Signature {
    std::string_view bytes;
    std::string_view explanation;
    std::size_t offset = 0;
};

constexpr std::string_view utf16 = "this is UTF-16 text; save it as UTF-8";
constexpr std::string_view sam = "this is a SAM file; convert it with `samtools fasta`";
constexpr std::string_view web_page =
    "this is a web page or XML, perhaps a failed download; fetch it as FASTA";

constexpr auto binary_signatures = std::to_array<Signature>({
    {"BAM\x01", "this is a BAM file; convert it with `samtools fasta`"},
    {"CRAM\x02", "this is a CRAM file; convert it with `samtools fasta`"},
    {"CRAM\x03", "this is a CRAM file; convert it with `samtools fasta`"},
    {"BCF\x02", "this is a BCF file, which holds variants and no sequences"},
    {"NCBI.sra", "this is an SRA archive; convert it with `fasterq-dump`"},
    {"\x43\x27\x41\x1A", "this is a 2bit file; convert it with `twoBitToFa`"},
    {"PK\x03\x04", "this is a zip archive or an Office file; unpack it, or save it as plain text"},
    {"\xD0\xCF\x11\xE0", "this is an Excel or Word file; save it as plain text"},
    {"{\\rtf", "this is rich text (RTF); save it as plain text"},
    {"%PDF", "this is a PDF file, not plain text"},
    {"\xFF\xFE", utf16},
    {"\xFE\xFF", utf16},
    {"\x1F\x8B", "this file is compressed twice; unpack it once"},
    {std::string_view("ustar\0", 6), "this is a tar archive; unpack it first", 257},
    {std::string_view("ustar  \0", 8), "this is a tar archive; unpack it first", 257},
    {"version https://git-lfs", "this is a Git LFS pointer; fetch the file with `git lfs pull`"},
});

constexpr auto text_signatures = std::to_array<Signature>({
    {"##fileformat=VCF", "this is a VCF file, which holds variants and no sequences"},
    {"@HD\tVN:", sam},
    {"@SQ\tSN:", sam},
    {"@RG\tID:", sam},
    {"@PG\tID:", sam},
    {"CLUSTAL ", "this is a Clustal alignment; convert it to FASTA"},
    {"# STOCKHOLM", "this is a Stockholm alignment; convert it to FASTA"},
    {"#NEXUS", "this is a NEXUS file; convert it to FASTA"},
    {"<!DOCTYPE", web_page},
    {"<!doctype", web_page},
    {"<html", web_page},
    {"<?xml", web_page},
});

std::optional<std::string_view> explain(std::string_view text, std::span<const Signature> signatures) {
    for (const auto& signature : signatures) {
        if (text.size() > signature.offset && text.substr(signature.offset).starts_with(signature.bytes)) {
            return signature.explanation;
        }
    }
    return std::nullopt;
}
}  // namespace

std::optional<std::string_view> explain_binary(std::string_view start) {
    return explain(start, binary_signatures);
}

std::optional<std::string_view> explain_text(std::string_view line) {
    return explain(line, text_signatures);
}
}  // namespace plasmob
