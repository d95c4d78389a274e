#include "content/text/paragraph.hpp"

#include "content/text/characters.hpp"
#include "content/text/utf8.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>
#include <unicode/ubidi.h>
#include <unicode/ubrk.h>
#include <unicode/unorm2.h>
#include <unicode/uscript.h>

namespace diorama::internal::content {
namespace {

constexpr char32_t first_mark = 0x300;
constexpr char16_t first_right_to_left = 0x590;
constexpr int spaces_to_a_tab = 4;

void require_success(UErrorCode status) {
    if (U_FAILURE(status) != 0) {
        throw Error(fmt::format("the text could not be analysed: {}", u_errorName(status)));
    }
}

bool ends_a_line(char32_t character) {
    return (character >= '\n' && character <= '\r') || character == 0x85 || character == 0x2028 ||
           character == 0x2029;
}

const Typeface* first_with(char32_t character, Typefaces faces) {
    const auto found = std::ranges::find_if(faces, [&](const auto& face) { return face->has(character); });
    return found != faces.end() ? found->get() : nullptr;
}

/// Marks and joiners stay with their letter, for which the font has placed them.
const Typeface* face_for(char32_t character, const Typeface* before, Typefaces faces) {
    const bool mark = (U_GET_GC_MASK(static_cast<UChar32>(character)) & U_GC_M_MASK) != 0;
    if (before != nullptr && (never_seen(character) || (mark && before->has(character)))) {
        return before;
    }
    const Typeface* face = first_with(character, faces);
    return face != nullptr ? face : &missing_typeface();
}

/// 0 for digits, punctuation and marks, which belong to the script around them.
std::uint32_t script_of(char32_t character) {
    UErrorCode status = U_ZERO_ERROR;
    const UScriptCode script = uscript_getScript(static_cast<UChar32>(character), &status);
    std::uint32_t tag = 0;
    if (script > USCRIPT_INHERITED) {
        for (const char letter : std::string_view(uscript_getShortName(script))) {
            tag = tag << 8 | static_cast<unsigned char>(letter);
        }
    }
    return tag;
}

} // namespace

Paragraph::Paragraph() : bidi_(ubidi_open(), ubidi_close), breaker_(nullptr, ubrk_close) {}

std::size_t Paragraph::read(std::string_view utf8, std::size_t start, Typefaces faces) {
    text_.clear();
    bytes_.clear();
    std::size_t next = std::string_view::npos;
    for (std::size_t at = start; at < utf8.size();) {
        const std::size_t byte = at;
        const char32_t character = take_utf8(utf8, at);
        if (ends_a_line(character)) {
            next = utf8.substr(byte).starts_with("\r\n") ? at + 1 : at;
            break;
        }
        append(character, faces);
        bytes_.resize(text_.size(), static_cast<std::uint32_t>(byte));
    }
    find_runs(faces);
    return next;
}

void Paragraph::append(char32_t character, Typefaces faces) {
    if (character == '\t') {
        text_.append(spaces_to_a_tab, u' ');
    } else if (character == 0xa0 && first_with(character, faces) == nullptr) {
        // As wide as the font's own space. No line breaks before the word joiner, or after it.
        text_.append(u" \u2060");
    } else if (character > 0xffff) {
        text_.append({U16_LEAD(character), U16_TRAIL(character)});
    } else {
        // A letter and its accent become the one character that a bitmap font would have.
        UErrorCode status = U_ZERO_ERROR;
        const UChar32 both = character >= first_mark && !text_.empty()
                                 ? unorm2_composePair(unorm2_getNFCInstance(&status), text_.back(),
                                                      static_cast<UChar32>(character))
                                 : -1;
        if (both > 0 && both <= 0xffff && first_with(static_cast<char32_t>(both), faces) != nullptr) {
            text_.back() = static_cast<char16_t>(both);
        } else {
            text_.push_back(static_cast<char16_t>(character));
        }
    }
}

/// False when all of it runs from left to right.
bool Paragraph::find_levels() {
    if (std::ranges::all_of(text_, [](char16_t unit) { return unit < first_right_to_left; })) {
        return false;
    }
    UErrorCode status = U_ZERO_ERROR;
    ubidi_setPara(bidi_.get(), text_.data(), size(), UBIDI_DEFAULT_LTR, nullptr, &status);
    require_success(status);
    return true;
}

void Paragraph::find_runs(Typefaces faces) {
    const bool has_levels = find_levels();
    runs_.clear();
    for (int at = 0; at < size();) {
        Run* last = runs_.empty() ? nullptr : &runs_.back();
        Run one{.begin = at, .level = has_levels ? ubidi_getLevelAt(bidi_.get(), at) : std::uint8_t{0}};
        const char32_t character = take_character(text_, at);
        one.end = at;
        one.face = face_for(character, last != nullptr ? last->face : nullptr, faces);
        one.script = script_of(character);
        if (last != nullptr && last->face == one.face && last->level == one.level &&
            (one.script == 0 || last->script == 0 || one.script == last->script ||
             !one.face->knows_scripts())) {
            last->end = at;
            last->script = std::max(last->script, one.script);
        } else {
            runs_.push_back(one);
        }
    }
}

std::span<const Paragraph::Run> Paragraph::runs_of(int begin, int end) {
    const auto first = std::ranges::upper_bound(runs_, begin, {}, &Run::end);
    levels_.clear();
    for (auto run = first; run != runs_.end() && run->begin < end; ++run) {
        levels_.push_back(run->level);
    }
    order_.resize(levels_.size());
    ubidi_reorderVisual(levels_.data(), static_cast<std::int32_t>(levels_.size()), order_.data());
    line_runs_.clear();
    for (const std::int32_t index : order_) {
        Run& run = line_runs_.emplace_back(first[index]);
        run.begin = std::max(run.begin, begin);
        run.end = std::min(run.end, end);
    }
    return line_runs_;
}

std::span<const int> Paragraph::breaks() {
    UErrorCode status = U_ZERO_ERROR;
    if (!breaker_) {
        breaker_.reset(ubrk_open(UBRK_LINE, "", nullptr, 0, &status));
    }
    require_success(status);
    ubrk_setText(breaker_.get(), text_.data(), size(), &status);
    require_success(status);
    breaks_.clear();
    for (int at = ubrk_next(breaker_.get()); at != UBRK_DONE; at = ubrk_next(breaker_.get())) {
        breaks_.push_back(at);
    }
    return breaks_;
}

} // namespace diorama::internal::content
