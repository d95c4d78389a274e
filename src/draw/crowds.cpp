#include "draw/crowds.hpp"

#include "core/thread_pool.hpp"
#include "draw/bits.hpp"
#include "draw/frame_data.hpp"

#include <diorama/core/error.hpp>

#include <algorithm>

namespace diorama::internal::draw {
namespace {

/// Fewer than this, or than a few of each kind, are planned as quickly one by one.
constexpr std::size_t smallest_crowd = 256;
constexpr std::size_t least_of_each_kind = 4;

/// One Instance that is turned, scaled or raised makes quads of this many.
constexpr std::size_t piece_size = 4096;

/// A shorter span is copied in less time than threads take to wake.
constexpr std::size_t worth_threads = 65536;

bool is_plain(const Instance& instance, double z) {
    // As Pairs, since a Vec2 would be written to the stack in halves and read back whole, which stalls.
    return is_zero(difference(Pair{instance.position.z, instance.rotation.degrees()}, Pair{z, 0}) |
                   difference(instance.scale, Vec2(1, 1)));
}

std::span<const Instance> piece_of(std::span<const Instance> instances, std::size_t piece) {
    const std::span<const Instance> rest = instances.subspan(piece * piece_size);
    return rest.first(std::min(rest.size(), piece_size));
}

/// The box around the positions. It is empty if any instance is not plain, or is wrong.
Bounds copy_plain(std::span<const Recorder::Kind> kinds, std::span<const Instance> instances, double z,
                  Copy* out) {
    constexpr std::size_t lead = 32; // The loop does little but wait for memory.
    Pair least{Bounds::endless, Bounds::endless};
    Pair most = -least;
    Pair zero{};
    for (std::size_t i = 0; i < instances.size(); ++i) {
        const Instance& instance = instances[i];
        __builtin_prefetch(&instances[std::min(i + lead, instances.size() - 1)]);
        if (instance.kind >= kinds.size() || !is_plain(instance, z)) {
            return {};
        }
        const Recorder::Kind& kind = kinds[instance.kind];
        std::uint32_t color = kind.premultiplied;
        if (!same_bits(instance.color, colors::white)) {
            const Color product = kind.color * instance.color;
            if (!is_finite(product)) {
                return {};
            }
            color = image::premultiply(product);
        }
        const Pair at =
            Pair{instance.position.x, instance.position.y} + Pair{kind.box.position.x, kind.box.position.y};
        least = least < at ? least : at;
        most = most > at ? most : at;
        zero += at * 0;
        out[i] = {at[0], at[1], color, instance.kind};
    }
    return zero[0] + zero[1] == 0 ? Bounds{{least[0], least[1]}, {most[0], most[1]}} : Bounds();
}

/// As far as can be told now. The planner takes a crowd apart if the settings then say otherwise.
bool stays_together(const FrameData& frame, const StyleRecord& record) {
    const Sort sort =
        record.group != no_group ? frame.groups[record.group].sort : frame.layers[record.style.layer].sort;
    return !sorts_by_place(record.style, sort) &&
           std::ranges::count(frame.stack, Projection::perspective, &Camera::projection) == 0;
}

} // namespace

Crowds::Crowds() = default;
Crowds::~Crowds() = default;

void Crowds::clear() {
    crowds_.clear();
    kinds_.clear();
    used_ = 0;
}

void Crowds::set_threads(int threads) {
    if (const int count = core::thread_count(threads); count != threads_) {
        threads_ = count;
        pool_.reset();
    }
}

void Crowds::add(FrameData& frame, std::span<const Sprite> kinds, std::span<const Instance> instances) {
    Recorder& recorder = frame.recorder;
    recorder.set_kinds(kinds);
    const std::size_t before = recorder.quads.size();
    try {
        if (instances.size() >= std::max(smallest_crowd, kinds.size() * least_of_each_kind) &&
            !kinds.empty() && add_kinds(frame, instances.front())) {
            copy_pieces(frame, instances);
            add_pieces(frame, instances);
        } else {
            recorder.add(instances, 0);
        }
    } catch (const Error&) {
        recorder.quads.resize(before);
        throw;
    }
}

/// False when the recorder's kinds cannot share a marker.
bool Crowds::add_kinds(const FrameData& frame, const Instance& first) {
    const std::span<const Recorder::Kind> kinds = frame.recorder.kinds();
    const Recorder::Kind& head = kinds.front();
    const double z = first.position.z + head.box.position.z;
    const auto fits = [&](const Recorder::Kind& kind) {
        const Affine& box = kind.box;
        const double size = length(box.x_axis) + length(box.y_axis);
        return kind.shown.count == 1 && kind.style == head.style && kind.order == head.order &&
               box.position.z == head.box.position.z && size < std::numeric_limits<float>::max();
    };
    if (!std::isfinite(z) || !is_plain(first, first.position.z) || !std::ranges::all_of(kinds, fits) ||
        !stays_together(frame, frame.recorder.styles[head.style])) {
        return false;
    }
    for (const Recorder::Kind& kind : kinds) {
        const auto [x_axis, y_axis, position] = kind.box;
        kinds_.push_back({.z = z,
                          .x_axis = {static_cast<float>(x_axis.x), static_cast<float>(x_axis.y)},
                          .y_axis = {static_cast<float>(y_axis.x), static_cast<float>(y_axis.y)},
                          .look = kind.shown.first,
                          .style = kind.style,
                          .order = kind.order,
                          .facing = kind.facing});
    }
    return true;
}

void Crowds::copy_pieces(const FrameData& frame, std::span<const Instance> instances) {
    if (const std::size_t needed = used_ + instances.size(); copies_.size() < needed) {
        copies_.resize(needed + needed / 4);
    }
    pieces_.resize((instances.size() + piece_size - 1) / piece_size);
    const auto copy = [&](std::size_t piece, int /*thread*/) {
        pieces_[piece] = copy_plain(frame.recorder.kinds(), piece_of(instances, piece),
                                    instances.front().position.z, &copies_[used_ + piece * piece_size]);
    };
    if (threads_ > 1 && instances.size() >= worth_threads) {
        if (!pool_) {
            pool_ = std::make_unique<core::ThreadPool>(threads_);
        }
        pool_->run(pieces_.size(), copy);
        return;
    }
    for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
        copy(piece, 0);
    }
}

void Crowds::add_pieces(FrameData& frame, std::span<const Instance> instances) {
    Recorder& recorder = frame.recorder;
    const std::size_t kinds = recorder.kinds().size();
    for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
        const std::span<const Instance> part = piece_of(instances, piece);
        if (pieces_[piece].empty()) {
            recorder.add(part, piece * piece_size);
            continue;
        }
        if (piece == 0 || pieces_[piece - 1].empty()) {
            Quad& marker = recorder.quads.emplace_back(kinds_.back());
            marker.kind = QuadKind::crowd;
            marker.color = image::white;
            marker.look = static_cast<std::uint32_t>(crowds_.size());
            crowds_.push_back({.first_copy = used_ + piece * piece_size,
                               .first_kind = kinds_.size() - kinds,
                               .kinds = kinds});
        }
        crowds_.back().copies += part.size();
        crowds_.back().positions.add(pieces_[piece]);
    }
    used_ += instances.size();
}

} // namespace diorama::internal::draw
