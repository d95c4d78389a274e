#include "plan/shapes/patches.hpp"

#include "image/premultiply.hpp"

namespace diorama::internal::plan {
namespace {

/// Fewer even columns than this are not worth ending a patch for.
constexpr int narrowest_even = 24;

/// A wider patch would pack badly.
constexpr int widest_patch = 31 * pixel_group;

} // namespace

void Patches::reset() {
    page_rows_.clear();
    large_sizes_.clear();
    shelves_ = {};
}

void Patches::finish(Crew& crew) {
    crew.run(page_rows_.size(), 1, [&](std::size_t i, int /*thread*/) {
        pages_[i]->changed({0, 0, page_size.width, page_rows_[i]});
    });
    for (std::size_t i = 0; i < large_sizes_.size(); ++i) {
        large_[i]->changed({0, 0, large_sizes_[i].width, large_sizes_[i].height});
    }
}

std::uint32_t Patches::add_texture(draw::Picture& picture) {
    plan_->textures.push_back(
        {.picture = &picture,
         .min = Sampling::nearest,
         .mag = Sampling::nearest,
         .alone = std::max(picture.size().width, picture.size().height) > shared_texture_side});
    return static_cast<std::uint32_t>(plan_->textures.size() - 1);
}

void Patches::add_quad(const PixelRect& box, std::uint32_t color) {
    quads.push_back({.x = static_cast<double>(box.x),
                     .y = static_cast<double>(box.y),
                     .x_axis = {static_cast<float>(box.width), 0},
                     .y_axis = {0, static_cast<float>(box.height)},
                     .color = color,
                     .look = static_cast<std::uint32_t>(looks.size())});
    looks.emplace_back();
}

Patches::Shelf& Patches::shelf_for(Size size) {
    const int steps = (size.height + shelf_step - 1) / shelf_step;
    Shelf& shelf = shelves_[steps - 1];
    if (shelf.x + size.width <= page_size.width) {
        return shelf;
    }
    if (page_rows_.empty() || page_rows_.back() + steps * shelf_step > page_size.height) {
        if (page_rows_.size() == pages_.size()) {
            pages_.push_back(std::make_shared<draw::Picture>(page_size));
        }
        page_texture_ = add_texture(*pages_[page_rows_.size()]);
        page_rows_.push_back(0);
    }
    shelf = {pages_[page_rows_.size() - 1].get(), page_texture_, 0, page_rows_.back()};
    page_rows_.back() += steps * shelf_step;
    return shelf;
}

Patches::Shelf Patches::own_picture(Size size) {
    std::shared_ptr<draw::Picture>& picture = room(large_, large_sizes_.size() + 1).back();
    const Size had = picture ? picture->size() : Size();
    if (had.width < size.width || had.height < size.height) {
        // With some to spare, so that a thing that turns or grows a little allocates nothing.
        const auto side = [](int needed, int old) { return std::max(old, (needed + 63) / 64 * 64); };
        picture =
            std::make_shared<draw::Picture>(Size{side(size.width, had.width), side(size.height, had.height)});
    }
    large_sizes_.push_back(size);
    return {picture.get(), add_texture(*picture), 0, 0};
}

Patches::Rows Patches::find_room(Size size, draw::Look& look) {
    const Size taken{in_whole_groups(size.width), size.height};
    Shelf spot;
    if (taken.width <= widest_patch && taken.height <= Strip::most_rows) {
        Shelf& shelf = shelf_for(taken);
        spot = shelf;
        shelf.x += taken.width;
    } else {
        spot = own_picture(taken);
    }
    look.u_right = size.width;
    look.v_bottom = size.height;
    look.x = {.offset = spot.x, .size = size.width, .last = size.width - 1};
    look.y = {.offset = spot.y, .size = size.height, .last = size.height - 1};
    look.texture = spot.texture;
    return {spot.picture->row(spot.y) + spot.x, spot.picture->size().width};
}

Patches::Rows Patches::add(const PixelRect& box) {
    add_quad(box, image::white);
    return find_room(box.size(), looks.back());
}

void Patches::add_even_rows(const Strip& strip, int left, int right) {
    const int bottom = strip.window().bottom();
    for (int top = strip.window().y, end = 0; top < bottom; top = end) {
        const std::uint32_t color = strip.color_after(top);
        for (end = top + 1; end < bottom && strip.color_after(end) == color; ++end) {
        }
        if (color != 0) {
            add_quad({left, top, right - left, end - top}, color);
        }
    }
}

void Patches::add(Strip& strip) {
    const int last = strip.window().right();
    for (int left = strip.next_column(strip.window().x, true); left < last;) {
        int right = left;
        int next = left;
        do {
            right = strip.next_column(next, false);
            next = strip.next_column(right, true);
        } while (next < last && next - right < narrowest_even);
        for (; left < right; left += widest_patch) {
            const int width = std::min(widest_patch, right - left);
            const Rows rows = add({left, strip.window().y, width, strip.window().height});
            strip.write(left, left + width, rows.first, rows.pitch);
        }
        if (right < next) {
            add_even_rows(strip, right, next);
        }
        left = next;
    }
}

} // namespace diorama::internal::plan
