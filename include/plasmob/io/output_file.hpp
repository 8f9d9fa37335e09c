#pragma once
#include <memory>
#include <string>
#include <string_view>

namespace plasmob {
/// A result file that appears under its name only when commit() succeeds; until then, and after a failure or
/// a signal, whatever was there stays. Standard output, pipes and devices are written as they come.
///
/// Outputs that are open at the same time appear together: the last commit() names them all, and if one is
/// dropped without it, none of those before it appears.
class OutputFile {
public:
    /// Empty or `-` is standard output; a name that ends in `.gz` is compressed. Throws UserError.
    explicit OutputFile(const std::string& path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    /// Throws UserError when the disk is full.
    void write(std::string_view bytes);
    /// Flushes and closes the file, and names it unless another output is still open. Throws UserError.
    void commit();

private:
    struct State;
    std::unique_ptr<State> state_;
};
}  // namespace plasmob
