#include "vulkan/streamer.hpp"

#include "image/premultiply.hpp"
#include "plan/rounding.hpp"

#include <cmath>

namespace diorama::internal::vulkan {
namespace {

/// Pixels that repay a draw call of their own, if that lets them use a cheaper pipeline.
constexpr float worth_a_call = 256 * 256;

/// For a look, an extra and the pieces of one polygon, each with its alignment.
constexpr std::size_t room_for_one =
    2 * sizeof(shader::Look) + 2 * sizeof(shader::Extra) + 5 * sizeof(shader::Piece);

/// Rounded, and still in pixels.
double to_subpixel(double pixel) {
    return plan::to_subpixels(pixel) / plan::subpixels;
}

float area_of(const shader::Sprite& sprite) {
    const auto& [a, b, c, d] = sprite.corners;
    return std::abs((b[0] - a[0]) * (d[1] - a[1]) - (b[1] - a[1]) * (d[0] - a[0]));
}

/// For a float that an int can hold.
bool is_whole(float value) {
    return static_cast<float>(static_cast<int>(value)) == value;
}

Fit fit_of(const shader::Sprite& sprite, const std::array<float, 2>& texels) {
    const auto& [a, b, c, d] = sprite.corners;
    // The screen's axis that the picture's top edge runs along, if it is upright.
    const std::size_t i = a[1] == b[1] ? 0 : 1;
    const std::size_t j = 1 - i;
    if (a[j] != b[j] || d[j] != c[j] || a[i] != d[i] || b[i] != c[i] || texels[0] < 1 || texels[1] < 1) {
        return Fit::loose;
    }
    const float across = std::abs(b[i] - a[i]) / texels[0];
    const float down = std::abs(d[j] - a[j]) / texels[1];
    if (across == 1 && down == 1 && is_whole(a[0]) && is_whole(a[1])) {
        return Fit::exact;
    }
    const bool blocks = is_whole(across) && is_whole(down) && std::max(across, down) <= largest_block;
    return blocks ? Fit::blocks : Fit::loose;
}

float area_of(const shader::Piece& piece) {
    const auto& [a, b, c, d] = piece.corners;
    return std::abs((c.x - a.x) * (d.y - b.y) - (c.y - a.y) * (d.x - b.x)) / 2;
}

} // namespace

void Streamer::flush() {
    if (open_.count > 0) {
        encoder_.draw(open_);
    }
    open_ = {};
    open_area_ = slowed_area_ = 0;
}

/// A user's program sees how often a texture has wrapped, though not which copy of a tiling it is in.
Vec2 Streamer::idle_cycles(const draw::Look& look, const plan::Texture& texture, Vec2 uv) const {
    return whole_cycles(look, shaded_ ? plan::Texture() : texture, uv);
}

Streamer::Written Streamer::write(const draw::Look& look) {
    const plan::Texture& texture = plan_.textures[look.texture];
    const bool white = look.texture == 0 || coloring_ == Coloring::tint;
    const Ink ink =
        white || texture.picture == nullptr ? Ink{readable(look)} : inks_.find(look, *texture.picture);
    shader::Look record = to_shader(look, ink);
    if (const Vec2 cycles = idle_cycles(look, texture, {look.u_left, look.v_top}); cycles != Vec2()) {
        record.uv = {static_cast<float>(look.u_left - cycles.x), static_cast<float>(look.v_top - cycles.y),
                     static_cast<float>(look.u_right - cycles.x),
                     static_cast<float>(look.v_bottom - cycles.y)};
    }
    LookUse use;
    use.add(look, ink);
    // The clip keeps a sheet of pixel art within the part that was drawn.
    use.passes_edge = use.passes_edge && (texture.pass == plan::none || use.leaves_frame);
    use = shaded_ ? use.shaded() : use;
    Written written{.look = &look,
                    .texels = {std::abs(record.uv[2] - record.uv[0]), std::abs(record.uv[3] - record.uv[1])}};
    if (white) {
        written.traits.fill(white_traits(use));
        record.texture = 0;
        record.limits = {};
        record.offset = {};
    } else {
        written.traits = {traits_of(texture, use, Fit::loose), traits_of(texture, use, Fit::blocks),
                          traits_of(texture, use, Fit::exact)};
        written.lone_texture = texture.alone ? look.texture : plan::none;
    }
    written.name = written.index = encoder_.flight().stream().add_back(record);
    return written;
}

inline const Streamer::Written& Streamer::make_room(const draw::Look& look, const plan::Run* run) {
    if (!encoder_.has_room(room_for_one)) {
        flush();
        encoder_.reserve(room_for_one);
    }
    if (block_ != encoder_.flight().stream().buffer()) {
        block_ = encoder_.flight().stream().buffer();
        written_ = {};
    }
    Written& written = written_[reinterpret_cast<std::uintptr_t>(&look) / sizeof(look) % written_.size()];
    if (written.look != &look) {
        written = write(look);
    }
    if (extras_ && written.run != run) {
        written.name = encoder_.flight().stream().add_back(extra_of(*run, written.index));
        written.run = run;
    }
    return written;
}

template <class Record>
inline void Streamer::append(Source source, const Record& record, const Written& look, Traits traits,
                             float area) {
    const bool other_lone = look.lone_texture != plan::none && open_.lone_texture != plan::none &&
                            look.lone_texture != open_.lone_texture;
    const bool slows_the_open = (traits & ~open_.traits) != 0 && open_area_ > worth_a_call;
    slowed_area_ = (open_.traits & ~traits) != 0 ? slowed_area_ + area : 0;
    if (source != open_.source || open_.count == Encoder::most_quads || other_lone || slows_the_open ||
        slowed_area_ > worth_a_call) {
        flush();
    }
    const std::uint32_t index = encoder_.flight().stream().add_front(std::span(&record, 1));
    if (open_.count++ == 0) {
        open_.source = source;
        open_.first = index;
    }
    open_.traits |= traits;
    open_.lone_texture = std::min(open_.lone_texture, look.lone_texture);
    open_area_ += area;
}

inline std::uint32_t Streamer::shade(std::uint32_t color, const plan::Run& run) const {
    if (coloring_ == Coloring::tint) {
        return run.tint;
    }
    return run.tint == image::white ? color : image::multiply(color, run.tint);
}

void Streamer::add(const plan::Run& run, Coloring coloring) {
    const Paint& paint = encoder_.paint();
    if (coloring != coloring_ || paint.shaded() != shaded_ || paint.has_extras() != extras_) {
        coloring_ = coloring;
        shaded_ = paint.shaded();
        extras_ = paint.has_extras();
        written_ = {};
    }
    center_ = encoder_.center();
    guard_ = encoder_.guard();
    if (run.kind == plan::RunKind::mesh) {
        add_triangles(run);
    } else if (run.kind != plan::RunKind::copies || !add_uprights(run)) {
        plan_.for_each_quad(
            run, [&](const draw::Quad& quad, const draw::Look& look) { add_quad(quad, look, run); });
    }
}

void Streamer::cover() {
    static constexpr draw::Look white;
    const Written& look = make_room(white, nullptr);
    const auto x = static_cast<float>(encoder_.guard().x);
    const auto y = static_cast<float>(encoder_.guard().y);
    append(Source::sprites, shader::Sprite{{{{-x, -y}, {x, -y}, {x, y}, {-x, y}}}, image::white, look.index},
           look, 0, 0);
}

void Streamer::add_quad(const draw::Quad& quad, const draw::Look& look, const plan::Run& run) {
    const plan::Placement& place = plan_.placements[run.placement];
    const std::array<plan::Corner, 4> corners = plan::corners(quad, look, place);
    const std::uint32_t color = shade(quad.color, run);
    const auto near = [&](const plan::Corner& corner) {
        return std::abs(corner.x - center_.x) <= guard_.x && std::abs(corner.y - center_.y) <= guard_.y;
    };
    if (!place.perspective && std::ranges::all_of(corners, near)) {
        const Written& written = make_room(look, &run);
        shader::Sprite sprite{.color = color, .look = written.name};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            sprite.corners[i] = {static_cast<float>(to_subpixel(corners[i].x) - center_.x),
                                 static_cast<float>(to_subpixel(corners[i].y) - center_.y)};
        }
        const Traits traits = written.traits[static_cast<std::size_t>(fit_of(sprite, written.texels))];
        append(Source::sprites, sprite, written, traits | trait::of_color(color), area_of(sprite));
        return;
    }
    Polygon polygon{{{{corners[0], {look.u_left, look.v_top}, color},
                      {corners[1], {look.u_right, look.v_top}, color},
                      {corners[2], {look.u_right, look.v_bottom}, color},
                      {corners[3], {look.u_left, look.v_bottom}, color}}},
                    4};
    polygon.faces_camera = quad.facing == Facing::camera;
    add_polygon(polygon, look, run, place.perspective ? plan::nearness(quad, place) : plan::Nearness());
}

/// False when the copies have to be sent as other sprites are.
bool Streamer::add_uprights(const plan::Run& run) {
    // The records of this many fit the least storage buffer that a device may offer.
    constexpr std::size_t most_at_once = std::size_t{1} << 20;
    constexpr std::size_t most_kinds = 4096;
    const Vec2 room = guard_ - encoder_.region().size().vec() / 2 - Vec2(2, 2);
    if (coloring_ == Coloring::tint || run.tint != image::white || run.kinds.size() > most_kinds ||
        !uprights_.begin(run.kinds, run.looks, plan_.placements[run.placement], room)) {
        return false;
    }
    flush();
    const std::span copies(run.copies + run.items.first, run.items.count);
    for (std::size_t first = 0; first < copies.size(); first += most_at_once) {
        draw_uprights(copies.subspan(first, std::min(most_at_once, copies.size() - first)), run);
    }
    return true;
}

void Streamer::draw_uprights(std::span<const draw::Copy> copies, const plan::Run& run) {
    Stream& stream = encoder_.reserve((run.kinds.size() + 1) * room_for_one +
                                      (copies.size() + 1) * sizeof(shader::Upright));
    Call call{.source = Source::uprights};
    // What the kinds need when no copy fits better than each Fit.
    std::array<Traits, 3> traits{};
    for (std::size_t i = 0; i < run.kinds.size(); ++i) {
        const Written& written = make_room(run.looks[run.kinds[i].look], &run);
        Uprights::Kind& kind = uprights_.kinds()[i];
        kind.look = written.name;
        const float width = static_cast<float>(kind.size[0]) / plan::subpixels;
        const float height = static_cast<float>(kind.size[1]) / plan::subpixels;
        const Fit best = fit_of({{{{0, 0}, {width, 0}, {width, height}, {0, height}}}}, written.texels);
        for (std::size_t fit = 0; fit < traits.size(); ++fit) {
            traits[fit] |= written.traits[std::min(fit, static_cast<std::size_t>(best))];
        }
        call.lone_texture = std::min(call.lone_texture, written.lone_texture);
    }
    const auto [records, first] = stream.take_front<shader::Upright>(copies.size());
    const Uprights::Summary all = uprights_.write(copies, center_, guard_, records);
    const Fit fit = !all.sizes_kept ? Fit::loose : all.on_pixels ? Fit::exact : Fit::blocks;
    call.traits = traits[static_cast<std::size_t>(fit)] | trait::of_color(all.color);
    for (std::uint32_t done = 0; done < copies.size(); done += call.count) {
        call.first = first + done;
        call.count = std::min(Encoder::most_quads, static_cast<std::uint32_t>(copies.size()) - done);
        encoder_.draw(call);
    }
}

void Streamer::add_triangles(const plan::Run& run) {
    const plan::Placement& place = plan_.placements[run.placement];
    const draw::Look& look = run.looks[0];
    const plan::Nearness nearness = place.perspective ? plan::plane_nearness(place, run.z) : plan::Nearness();
    Polygon polygon{};
    for (std::size_t first = 0; first + 3 <= run.indices.size(); first += 3) {
        for (polygon.count = 0; polygon.count < 3; ++polygon.count) {
            const draw::MeshVertex& vertex = run.vertices[run.indices[first + polygon.count]];
            polygon.points[polygon.count] = {place.project(vertex.x, vertex.y, run.z),
                                             Vec2(vertex.u, vertex.v) * Vec2(look.x.size, look.y.size),
                                             shade(vertex.color, run)};
        }
        add_polygon(polygon, look, run, nearness);
    }
}

bool Streamer::clip(Polygon& polygon, const plan::Placement& place) const {
    if (place.perspective) {
        polygon.keep({0, 0, 1, -place.near});
        polygon.keep({0, 0, -1, place.far});
    }
    for (Polygon::Point& point : std::span(polygon.points).first(polygon.count)) {
        plan::Corner& at = point.at;
        at = {(to_subpixel(at.x / at.w) - center_.x) * at.w, (to_subpixel(at.y / at.w) - center_.y) * at.w,
              at.w};
    }
    polygon.keep({1, 0, guard_.x, 0});
    polygon.keep({-1, 0, guard_.x, 0});
    polygon.keep({0, 1, guard_.y, 0});
    polygon.keep({0, -1, guard_.y, 0});
    return polygon.count >= 3;
}

void Streamer::add_polygon(Polygon& polygon, const draw::Look& look, const plan::Run& run,
                           const plan::Nearness& nearness) {
    plan::Texture texture = plan_.textures[look.texture];
    if (texture.min != texture.mag) {
        texture.min = texture.mag = polygon.minified(encoder_.canvas()) ? texture.min : texture.mag;
    }
    if (!clip(polygon, plan_.placements[run.placement])) {
        return;
    }
    const Written& written = make_room(look, &run);
    Traits traits = written.traits[static_cast<std::size_t>(Fit::loose)];
    if ((traits & trait::textured) != 0) {
        const LookUse use{.leaves_frame = run.kind == plan::RunKind::mesh, .nears_edge = true};
        traits = (traits & ~trait::samplings) | traits_of(texture, use, Fit::loose);
    }
    const Vec2 origin = whole_texels(look, texture, polygon.points[0].uv);
    const Vec2 shift = origin + idle_cycles(look, texture, polygon.points[0].uv);
    const auto corner = [&](std::size_t index) {
        const auto& [at, uv, color] = polygon.points[std::min(index, polygon.count - 1)];
        traits |= trait::of_color(color);
        return shader::Piece::Corner{static_cast<float>(to_subpixel(at.x / at.w)),
                                     static_cast<float>(to_subpixel(at.y / at.w)),
                                     static_cast<float>(at.w),
                                     static_cast<float>(uv.x - shift.x),
                                     static_cast<float>(uv.y - shift.y),
                                     color};
    };
    const PixelRect& region = encoder_.region();
    shader::Piece piece{
        .origin = {static_cast<float>(origin.x), static_cast<float>(origin.y)},
        .nearness = {static_cast<float>(nearness.dx), static_cast<float>(nearness.dy),
                     static_cast<float>(nearness.dx * region.x + nearness.dy * region.y + nearness.constant)},
        .depth_bias = run.depth_bias,
        .modes = static_cast<std::uint32_t>(texture.mag) * 5 |
                 (polygon.faces_camera ? shader::mode_faces_camera : 0),
        .look = written.name};
    for (std::size_t i = 1; i + 1 < polygon.count; i += 2) {
        piece.corners = {corner(0), corner(i), corner(i + 1), corner(i + 2)};
        append(Source::pieces, piece, written, traits, area_of(piece));
    }
}

} // namespace diorama::internal::vulkan
