#pragma once

#include "content/text/typeface.hpp"

#include <span>
#include <string>

struct UBiDi;
struct UBreakIterator;

namespace diorama::internal::content {

using Typefaces = std::span<const std::shared_ptr<const Typeface>>;

/// The characters between two line ends, with what Unicode says about them: their directions, their scripts
/// and where a line may break. Places in it count UTF-16 units, which is what ICU works in.
class Paragraph {
public:
    /// A stretch that is shaped in one go.
    struct Run {
        int begin = 0;
        int end = 0;
        const Typeface* face = nullptr;
        std::uint8_t level = 0; ///< Of bidirectional embedding: odd runs from right to left.
        std::uint32_t script = 0;
    };

    Paragraph();

    /// Reads from byte `start` to the next line end, and gives each character the first of `faces` that has
    /// it. Returns the byte after that line end, or npos at the end of the text. Throws Error for bad UTF-8.
    std::size_t read(std::string_view utf8, std::size_t start, Typefaces faces);

    [[nodiscard]] std::u16string_view text() const { return text_; }
    [[nodiscard]] int size() const { return static_cast<int>(text_.size()); }

    /// Where in the UTF-8 a character came from.
    [[nodiscard]] std::uint32_t byte(int at) const { return bytes_[at]; }

    /// The runs of a line, from left to right. They last until the next call.
    std::span<const Run> runs_of(int begin, int end);

    /// Where a line may end, in order; the last is size().
    std::span<const int> breaks();

private:
    void append(char32_t character, Typefaces faces);
    bool find_levels();
    void find_runs(Typefaces faces);

    std::u16string text_;
    std::vector<std::uint32_t> bytes_;
    std::vector<Run> runs_;
    std::vector<Run> line_runs_;
    std::vector<std::uint8_t> levels_;
    std::vector<std::int32_t> order_;
    std::vector<int> breaks_;
    std::unique_ptr<UBiDi, void (*)(UBiDi*)> bidi_;
    std::unique_ptr<UBreakIterator, void (*)(UBreakIterator*)> breaker_;
};

} // namespace diorama::internal::content
