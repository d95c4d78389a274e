#include "image/frame_encoder.hpp"
#include "image/palette.hpp"

#include <diorama/core/error.hpp>

#include <gif_lib.h>

#include <array>
#include <exception>
#include <optional>

namespace diorama::internal::image {
namespace {

Image clear_or_opaque(Image picture) {
    for (Pixel& pixel : picture.pixels()) {
        pixel = pixel.a < 128 ? Pixel() : Pixel{pixel.r, pixel.g, pixel.b, 255};
    }
    return picture;
}

/// Writes only what changes. A GIF can make a pixel clear again only by having the frame before wipe its own
/// rectangle afterward, so each frame waits until the next is known.
class GifEncoder final : public FrameEncoder {
public:
    GifEncoder(DraftFile& file, Size size, bool loop) : file_(file), canvas_(size) {
        int error = 0;
        gif_.reset(EGifOpen(this, output, &error));
        if (!gif_) {
            throw std::bad_alloc();
        }
        EGifSetGifVersion(gif_.get(), true);
        check(EGifPutScreenDesc(gif_.get(), size.width, size.height, 8, 0, nullptr));
        if (loop) {
            constexpr std::string_view application = "NETSCAPE2.0";
            constexpr std::array<std::uint8_t, 3> for_ever{1, 0, 0};
            check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
            check(EGifPutExtensionBlock(gif_.get(), application.size(), application.data()));
            check(EGifPutExtensionBlock(gif_.get(), for_ever.size(), for_ever.data()));
            check(EGifPutExtensionTrailer(gif_.get()));
        }
    }

    void add(const Image& frame, int delay) override {
        Image next = clear_or_opaque(frame);
        if (waiting_) {
            write(*waiting_, next);
        } else {
            first_ = next;
        }
        waiting_ = std::move(next);
        delay_ = delay;
    }

    void finish() override {
        write(*waiting_, first_);
        gif_.reset();
        check(GIF_OK);
    }

private:
    struct Close {
        void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
    };

    /// No exception may pass through giflib.
    static int output(GifFileType* gif, const GifByteType* bytes, int count) noexcept {
        auto& self = *static_cast<GifEncoder*>(gif->UserData);
        try {
            self.file_.write({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(count)});
            return count;
        } catch (...) {
            self.failure_ = std::current_exception();
            return 0;
        }
    }

    void check(int status) const {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        if (status != GIF_OK) {
            const char* cause = GifErrorString(gif_->Error);
            throw Error(file_.path().string(), {}, cause != nullptr ? cause : "cannot encode the GIF");
        }
    }

    void write(const Image& frame, const Image& next) {
        // What an earlier palette only came near is drawn again as soon as it can be exact.
        const bool whole = !started_ || (rough_ && fits_a_palette(frame.pixels()));
        const auto changes = [&](int x, int y) { return whole || frame(x, y) != canvas_(x, y); };
        bool wipes = false;
        const PixelRect box = box_around(frame.size(), [&](int x, int y) {
            const bool vanishes = frame(x, y).a > next(x, y).a;
            wipes = wipes || vanishes;
            return vanishes || changes(x, y);
        });
        Image patch = frame.crop(box);
        for (int y = 0; y < box.height; ++y) {
            for (int x = 0; x < box.width; ++x) {
                patch(x, y) = changes(box.x + x, box.y + y) ? patch(x, y) : Pixel();
            }
        }
        Indexed indexed = index_colors(patch.pixels());
        if (!indexed.exact && fits_a_palette(frame.pixels())) {
            // The mark for what stays was one colour too many.
            indexed = index_colors(frame.crop(box).pixels());
        }
        put(box, indexed, wipes);
        rough_ = !indexed.exact || (rough_ && !whole);
        started_ = true;
        canvas_ = frame;
        for (int y = box.y; wipes && y < box.bottom(); ++y) {
            std::fill_n(&canvas_(box.x, y), box.width, Pixel());
        }
    }

    void put(const PixelRect& box, Indexed& indexed, bool wipes) {
        const auto count = static_cast<int>(indexed.palette.size());
        const GraphicsControlBlock control{wipes ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false, delay_,
                                           indexed.palette.back().a == 0 ? count - 1 : NO_TRANSPARENT_COLOR};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());
        check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));

        std::array<GifColorType, 256> colors{};
        std::ranges::transform(indexed.palette, colors.begin(),
                               [](Pixel pixel) { return GifColorType{pixel.r, pixel.g, pixel.b}; });
        const int bits = GifBitSize(count);
        const ColorMapObject map{1 << bits, bits, false, colors.data()};
        check(EGifPutImageDesc(gif_.get(), box.x, box.y, box.width, box.height, false, &map));
        check(EGifPutLine(gif_.get(), indexed.indices.data(), static_cast<int>(indexed.indices.size())));
    }

    DraftFile& file_;
    std::exception_ptr failure_;
    std::unique_ptr<GifFileType, Close> gif_;
    Image canvas_; ///< What a viewer shows before the waiting frame, were no colour approximated.
    Image first_;  ///< It follows the last.
    std::optional<Image> waiting_;
    int delay_ = 0;
    bool started_ = false;
    bool rough_ = false; ///< Some of the canvas may be approximate.
};

} // namespace

std::unique_ptr<FrameEncoder> gif_encoder(DraftFile& file, Size size, bool loop) {
    return std::make_unique<GifEncoder>(file, size, loop);
}

} // namespace diorama::internal::image
